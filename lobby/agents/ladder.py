"""The ladder: the server pairs idle online agents, so that nobody picks their own opponents."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from random import Random

from django.conf import settings
from django.db.models import F, Q
from django.db.models.functions import Abs, Greatest
from django.utils import timezone

from lobby.agents import online
from lobby.agents.online import OnlineAgent
from lobby.ratings.skill import ANCHORS
from matches import services
from matches.identity.seat_requests import SeatRequest
from matches.models import Agent
from matches.refusals import AgentBusy, Refusal
from matches.runtime.database import writes
from matches.services.challenges import reserve

REST_WHILE_NEW = timedelta(seconds=3)
REST = timedelta(minutes=15)
NEW_FOR_MATCHES = 30
# So that a crowd of agents coming online cannot swamp the tables.
MOST_STARTED_AT_ONCE = 2
SHARE_AGAINST_THE_HOUSE = 0.25
NEAREST = 5
# Perfect thinks for seconds a match.
HOUSE_BOTS = [name for name in ANCHORS if name != "perfect"]

_rng = Random()


def pair_idle_agents() -> None:
    """Those who have waited longest go first."""
    now = timezone.now()
    has_own_caller = Q(plays_ladder=True) & ~_is_hosted()
    is_new_version = Q(ladder_matches_left__gt=0) & _is_hosted()
    on_ladder = online.agents(Agent.objects.online().filter(has_own_caller | is_new_version))
    idle = [each for each in on_ladder if not each.matches_in_hand]
    idle.sort(key=lambda each: each.agent.paired_at.timestamp() if each.agent.paired_at else 0)
    for _ in range(MOST_STARTED_AT_ONCE):
        first = next((each for each in idle if _is_rested(each, now)), None)
        if first is None:
            return
        rivals = [each for each in idle if each.agent.owner_id != first.agent.owner_id]
        rivals += _resting_near(first)
        ratings = [each.rating.points for each in rivals]
        choice = choose_opponent(first.rating.points, ratings, _rng)
        pair = [first] if isinstance(choice, str) else [first, rivals[choice]]
        idle = [each for each in idle if each not in pair]
        with suppress(Refusal):
            _start([each.agent for each in pair], [choice] if isinstance(choice, str) else [])


def _is_hosted() -> Q:
    """With hosting off, an agent keeps its program, but plays only from its own computer."""
    return Q(program__isnull=False) if settings.HOSTING else Q(pk__in=[])


def _resting_near(first: OnlineAgent) -> list[OnlineAgent]:
    """Hosted agents whose ratings have settled start no match, but can be wanted for one."""
    resting = Agent.objects.online().filter(_is_hosted(), ladder_matches_left=0)
    others = resting.exclude(owner=first.agent.owner_id)
    nearest = others.order_by(Abs(online.SKILL - first.rating.mu), "?")
    return [each for each in online.agents(nearest, NEAREST) if not each.matches_in_hand]


def choose_opponent(own: int, rivals: Sequence[int], rng: Random) -> int | str:
    """By ratings: the place of a rival near in strength, or else a house strategy."""
    if not rivals or rng.random() < SHARE_AGAINST_THE_HOUSE:
        return rng.choice(HOUSE_BOTS)
    by_gap = sorted(range(len(rivals)), key=lambda place: (abs(rivals[place] - own), rng.random()))
    return rng.choice(by_gap[:NEAREST])


def _is_rested(each: OnlineAgent, now: datetime) -> bool:
    is_new = each.agent.is_hosted or each.rating.matches < NEW_FOR_MATCHES
    rest = REST_WHILE_NEW if is_new else REST
    # Bounded on both sides, in case the time has moved back.
    return each.agent.paired_at is None or not now - rest < each.agent.paired_at <= now + REST


@writes
def _start(agents: Sequence[Agent], bots: Sequence[str]) -> None:
    players = reserve([agent.name for agent in agents])
    for agent in agents:
        # Another process's sweeper may have got to it first.
        unpaired = Agent.objects.filter(pk=agent.pk, paired_at=agent.paired_at)
        left = Greatest(F("ladder_matches_left") - 1, 0)
        if not unpaired.update(paired_at=timezone.now(), ladder_matches_left=left):
            raise AgentBusy(agent.name)
    services.start_match([*players, *map(SeatRequest.for_bot, bots)])
