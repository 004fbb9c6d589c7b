"""A player or an agent, as one visitor may see them."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, Self

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Coalesce
from django.urls import reverse

from lobby.models import Rating, User
from matches.game.rules import MAX_SEATS, MIN_SEATS
from matches.models import Agent, Seat


class Record(NamedTuple):
    played: int
    won: int

    @property
    def percent(self) -> int:
        return round(100 * self.won / self.played) if self.played else 0


class Totals(NamedTuple):
    """Of finished matches. A shared win counts as a win."""

    overall: Record
    by_table_size: dict[int, Record]


@dataclass(frozen=True)
class Profile:
    name: str
    since: datetime
    owner: User
    agent: Agent | None
    is_own: bool

    @classmethod
    def of_player(cls, user: User, viewer_id: int | None) -> Self:
        return cls(user.username, user.date_joined, user, None, user.pk == viewer_id)

    @classmethod
    def of_agent(cls, agent: Agent, viewer_id: int | None) -> Self:
        return cls(agent.name, agent.created_at, agent.owner, agent, agent.owner_id == viewer_id)

    @property
    def is_own_account(self) -> bool:
        return self.is_own and self.agent is None

    @property
    def url(self) -> str:
        return reverse("lobby:agent" if self.agent else "lobby:player", args=[self.name])

    @property
    def is_sitter(self) -> Q:
        """Picks out this profile's seats, and its rating."""
        return Q(agent=self.agent) if self.agent else Q(user=self.owner)

    def all_seats(self) -> QuerySet[Seat]:
        """The last to end first, so that the top row has the present rating."""
        ended = Coalesce("rating_change__rated_at", "match__ended_at").desc(nulls_first=True)
        seats = Seat.objects.filter(self.is_sitter).order_by(ended, "-pk")
        return seats if self.is_own else seats.filter(match__listed=True)

    def seats(self) -> QuerySet[Seat]:
        """Those in matches that started."""
        return self.all_seats().filter(match__round__gt=0)

    def rating(self) -> Rating | None:
        return Rating.objects.filter(self.is_sitter, matches__gt=0).first()

    def totals(self) -> Totals:
        by_size = self.seats().order_by().values_list("match__seat_count")
        rows = by_size.annotate(played=Count("place"), won=Count("pk", filter=Q(place=1)))
        records = dict.fromkeys(range(MIN_SEATS, MAX_SEATS + 1), Record(0, 0))
        records |= {size: Record(played, won) for size, played, won in rows}
        return Totals(Record(*map(sum, zip(*records.values(), strict=True))), records)
