"""The matches of an account or an agent, as one person may see them. They hold no deck or bid."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple, Self

from django.db.models import Count, ExpressionWrapper, Q, QuerySet, fields
from django.db.models.functions import Coalesce
from django.urls import reverse

from lobby.accounts.models import User
from lobby.ratings.models import Rating, points
from matches.game.rules import MAX_SEATS, MIN_SEATS
from matches.identity.names import REMOVED_NAME, goes_by, name_key
from matches.models import Agent, Match, Seat
from matches.runtime.database import batches

ENTRIES_PER_BATCH = 200
COLUMNS = (
    *("id", "number", "name", "kind", "score", "place", "is_owner"),
    *("user__username", "user__is_active", "agent__name", "agent__owner__is_active"),
    *("rating_change__mu_before", "rating_change__mu"),
    *("match_id", "match__code", "match__status", "match__listed", "match__rated"),
    *("match__seat_count", "match__created_at", "match__started_at", "match__parent_url"),
)


class Wins(NamedTuple):
    played: int
    won: int

    @property
    def percent(self) -> int:
        return round(100 * self.won / self.played) if self.played else 0


class Totals(NamedTuple):
    """Of finished matches. A shared win counts as a win."""

    overall: Wins
    by_table_size: dict[int, Wins]


@dataclass(frozen=True)
class Profile:
    name: str
    since: datetime
    owner: User
    agent: Agent | None
    is_own: bool

    @classmethod
    def of_player(cls, user: User, reader_id: int | None) -> Self:
        return cls(user.username, user.date_joined, user, None, user.pk == reader_id)

    @classmethod
    def of_agent(cls, agent: Agent, reader_id: int | None) -> Self:
        return cls(agent.name, agent.created_at, agent.owner, agent, agent.owner_id == reader_id)

    @property
    def is_own_account(self) -> bool:
        return self.is_own and self.agent is None

    @property
    def url(self) -> str:
        return reverse("accounts:agent" if self.agent else "accounts:player", args=[self.name])

    @property
    def report_route(self) -> str:
        return "accounts:agent_report" if self.agent else "accounts:player_report"

    @property
    def export_route(self) -> str:
        return "accounts:agent_export" if self.agent else "accounts:player_export"

    @property
    def is_owner(self) -> Q:
        """Picks out this profile's seats, and its rating."""
        return Q(agent=self.agent) if self.agent else Q(user=self.owner)

    def all_seats(self) -> QuerySet[Seat]:
        """The last to end first, so that the top row has the present rating."""
        ended = Coalesce("rating_change__rated_at", "match__ended_at").desc(nulls_first=True)
        seats = Seat.objects.filter(self.is_owner).order_by(ended, "-pk")
        return seats if self.is_own else seats.filter(match__listed=True)

    def seats(self) -> QuerySet[Seat]:
        """Those in matches that started."""
        return self.all_seats().filter(match__round__gt=0)

    def rating(self) -> Rating | None:
        return Rating.objects.filter(self.is_owner, matches__gt=0).first()

    def totals(self) -> Totals:
        by_size = self.seats().order_by().values_list("match__seat_count")
        rows = by_size.annotate(played=Count("place"), won=Count("pk", filter=Q(place=1)))
        records = dict.fromkeys(range(MIN_SEATS, MAX_SEATS + 1), Wins(0, 0))
        records |= {size: Wins(played, won) for size, played, won in rows}
        return Totals(Wins(*map(sum, zip(*records.values(), strict=True))), records)


class Opponent(NamedTuple):
    name: str
    kind: str
    score: int | None
    username: str | None
    agent_name: str | None

    @property
    def profile_url(self) -> str | None:
        if self.agent_name:
            return reverse("accounts:agent", args=[self.agent_name])
        return reverse("accounts:player", args=[self.username]) if self.username else None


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
    def is_live(self) -> bool:
        return self.result in (Match.Status.WAITING, Match.Status.PLAYING)


def entries(profile: Profile, seats: QuerySet[Seat]) -> list[Entry]:
    """One for each of these seats of the profile, in their order."""
    return [entry for batch in entries_in_batches(profile, seats) for entry in batch]


def entries_in_batches(profile: Profile, seats: QuerySet[Seat]) -> Iterator[list[Entry]]:
    """Between batches it holds no query open, and only the seats' ids."""
    ids = array("q", seats.values_list("pk", flat=True))
    for batch in batches(ids, ENTRIES_PER_BATCH):
        yield _read(profile, list(batch))


def _read(profile: Profile, seat_ids: list[int]) -> list[Entry]:
    rows = (
        Seat.objects.filter(match__in=Seat.objects.filter(pk__in=seat_ids).values("match"))
        .annotate(is_owner=ExpressionWrapper(profile.is_owner, fields.BooleanField()))
        .order_by("match_id", "number")
        .values_list(*COLUMNS, named=True)
    )
    tables = (list(table) for _, table in groupby(rows, attrgetter("match_id")))
    # A seat may have been freed or forgotten since its id was read.
    found = (_entry(table) for table in tables if any(seat.is_owner for seat in table))
    places = {pk: place for place, pk in enumerate(seat_ids)}
    return sorted(found, key=lambda entry: places.get(entry.seat_id, -1))


def _entry(table: Sequence[Any]) -> Entry:
    own = next(seat for seat in table if seat.is_owner)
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
    own_name = name_key(seat.user__username or seat.agent__name or "")
    is_organisers_choice = seat.match__parent_url and not goes_by(seat.name, {own_name})
    if is_organisers_choice or seat.name.startswith(REMOVED_NAME):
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
