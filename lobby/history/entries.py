"""The lines of a history. They are read 200 to a query, and hold no deck or bid."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import ExpressionWrapper, QuerySet, fields
from django.urls import reverse

from lobby.history.profiles import Profile
from lobby.models.rating import points
from matches.identity.names import REMOVED_NAME
from matches.models import Match, Seat

ENTRIES_PER_PIECE = 200
COLUMNS = (
    *("id", "number", "name", "kind", "score", "place", "is_sitter"),
    *("user__username", "user__is_active", "agent__name", "agent__owner__is_active"),
    *("rating_change__mu_before", "rating_change__mu"),
    *("match_id", "match__code", "match__status", "match__listed", "match__rated"),
    *("match__seat_count", "match__created_at", "match__started_at"),
)


class Opponent(NamedTuple):
    name: str
    kind: str
    score: int | None
    username: str | None
    agent_name: str | None

    @property
    def profile_url(self) -> str | None:
        if self.agent_name:
            return reverse("lobby:agent", args=[self.agent_name])
        return reverse("lobby:player", args=[self.username]) if self.username else None


@dataclass(frozen=True, slots=True)
class Entry:
    seat_id: int
    code: str
    played_at: datetime
    listed: bool
    rated: bool
    seats: int
    seat: int
    name: str
    result: str
    """`won`, `shared` or `lost`; for a match that is not finished, its status."""
    place: int | None
    score: int | None
    rating: int | None
    rating_change: int | None
    opponents: Sequence[Opponent]
    went_to_bot: bool

    @property
    def result_label(self) -> str:
        return "Shared the win" if self.result == "shared" else self.result.title()

    @property
    def is_live(self) -> bool:
        return self.result in (Match.Status.WAITING, Match.Status.PLAYING)


def entries(profile: Profile, seats: QuerySet[Seat]) -> list[Entry]:
    """One for each of these seats of the profile, in their order."""
    return [entry for piece in entries_in_pieces(profile, seats) for entry in piece]


def entries_in_pieces(profile: Profile, seats: QuerySet[Seat]) -> Iterator[list[Entry]]:
    """Between pieces it holds no query open, and only the seats' ids."""
    ids = array("q", seats.values_list("pk", flat=True))
    for start in range(0, len(ids), ENTRIES_PER_PIECE):
        yield _read(profile, ids[start : start + ENTRIES_PER_PIECE].tolist())


def _read(profile: Profile, seat_ids: list[int]) -> list[Entry]:
    rows = (
        Seat.objects.filter(match__in=Seat.objects.filter(pk__in=seat_ids).values("match"))
        .annotate(is_sitter=ExpressionWrapper(profile.is_sitter, fields.BooleanField()))
        .order_by("match_id", "number")
        .values_list(*COLUMNS, named=True)
    )
    tables = (list(table) for _, table in groupby(rows, attrgetter("match_id")))
    # A seat may have been freed or forgotten since its id was read.
    found = (_entry(table) for table in tables if any(seat.is_sitter for seat in table))
    places = {pk: place for place, pk in enumerate(seat_ids)}
    return sorted(found, key=lambda entry: places.get(entry.seat_id, -1))


def _entry(table: Sequence[Any]) -> Entry:
    own = next(seat for seat in table if seat.is_sitter)
    others = [seat for seat in table if seat is not own]
    rating = change = None
    if own.rating_change__mu is not None:
        rating = points(own.rating_change__mu)
        change = rating - points(own.rating_change__mu_before)
    return Entry(
        seat_id=own.id,
        code=own.match__code,
        played_at=own.match__started_at or own.match__created_at,
        listed=own.match__listed,
        rated=own.match__rated and own.match__status != Match.Status.ABANDONED,
        seats=own.match__seat_count,
        seat=own.number,
        name=own.name,
        result=_result(own, others),
        place=own.place,
        score=own.score,
        rating=rating,
        rating_change=change,
        opponents=[_opponent(seat) for seat in others],
        went_to_bot=own.kind == Seat.Kind.BOT,
    )


def _opponent(seat: Any) -> Opponent:
    """A suspended account and its agents have no page to link to, and a hidden name shows none."""
    if seat.name.startswith(REMOVED_NAME):
        return Opponent(seat.name, seat.kind, seat.score, None, None)
    username = seat.user__username if seat.user__is_active else None
    agent_name = seat.agent__name if seat.agent__owner__is_active else None
    return Opponent(seat.name, seat.kind, seat.score, username, agent_name)


def _result(own: Any, others: Sequence[Any]) -> str:
    if own.place is None:
        return str(own.match__status)
    if own.place > 1:
        return "lost"
    return "shared" if any(seat.place == 1 for seat in others) else "won"
