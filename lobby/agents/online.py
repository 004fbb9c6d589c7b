"""Who can be played just now."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from lobby.ratings.models import FIRST_MU, Rating
from matches.models import Agent
from matches.services.challenges import matches_in_hand

SKILL = Coalesce("rating__mu", FIRST_MU)


class OnlineAgent(NamedTuple):
    agent: Agent
    rating: Rating
    matches_in_hand: int

    @property
    def name(self) -> str:
        return self.agent.name

    @property
    def is_busy(self) -> bool:
        return self.matches_in_hand >= self.agent.most_matches


def agents(among: QuerySet[Agent] | None = None, most: int | None = None) -> list[OnlineAgent]:
    """Those with room first, and then the best. `most` takes the best so many."""
    chosen = Agent.objects.online().order_by(SKILL.desc(), "name") if among is None else among
    found = list(chosen.select_related("owner", "rating")[:most])
    in_hand = matches_in_hand() if found else {}
    online = [
        OnlineAgent(agent, getattr(agent, "rating", Rating()), in_hand.get(agent.pk, 0))
        for agent in found
    ]
    return sorted(online, key=lambda each: (each.is_busy, -each.rating.mu, each.name))
