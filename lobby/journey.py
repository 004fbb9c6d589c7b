"""How far somebody has come. It follows from their matches, so signing in carries it along."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from matches.display.house_bots import PATH, HouseBot
from matches.identity.players import Identity
from matches.models import Seat


class Journey(NamedTuple):
    beaten: set[str]
    """Strategies."""
    last: Seat | None
    """In the latest match that was finished."""

    @property
    def best_opponent(self) -> Seat | None:
        """In the last match."""
        if self.last is None:
            return None
        return self.last.match.seats.exclude(pk=self.last.pk).order_by("place", "number").first()

    @property
    def next_bot(self) -> HouseBot | None:
        """The one after the strongest that is beaten; after the last, any that was passed by."""
        reached = max((at for at, bot in enumerate(PATH) if bot.strategy in self.beaten), default=0)
        onward = PATH[reached:] + PATH[:reached]
        return next((bot for bot in onward if bot.strategy not in self.beaten), None)


def journey_of(player: Identity) -> Journey:
    own = Seat.objects.filter(player.lookup(), kind=Seat.Kind.HUMAN, place__isnull=False)
    last = own.select_related("match").order_by("-pk").first()
    return Journey(_beaten(own) if last else set(), last)


def _beaten(own: QuerySet[Seat]) -> set[str]:
    """By winning alone, at a table where one house bot had every other seat."""
    bots = Seat.objects.filter(match__in=own.filter(place=1).values("match"), kind=Seat.Kind.BOT)
    is_like_it = Q(strategy=OuterRef("strategy"), place__gt=1, bot_from_round=None)
    spoilers = Seat.objects.filter(match=OuterRef("match")).exclude(is_like_it)
    alone = bots.exclude(Exists(spoilers.exclude(pk__in=own.values("pk"))))
    return set(alone.order_by().values_list("strategy", flat=True).distinct())
