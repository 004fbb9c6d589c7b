"""Seating agents that are online."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy

from matches.identity import credentials
from matches.identity.names import name_key, named
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.models import Agent, Match, Seat
from matches.records.snapshot import Snapshot, load
from matches.refusals import AgentBusy, AgentOffline, BadRequest, NoSuchAgent
from matches.runtime import limits
from matches.runtime.database import writes
from matches.services import lifecycle
from matches.services.change import Change, change_match, change_seats
from matches.services.opening import TableOptions, create_table, opened_earlier, start_match
from matches.services.seating import add_player, require_host

LONGEST_WAIT = timedelta(minutes=3)


CHALLENGES = limits.Rate(
    "challenges", 120, 60, gettext_lazy("Too many challenges from your address.")
)
CHALLENGES_TO_ONE_AGENT = limits.Rate(
    "agent-challenges", 10, 60, gettext_lazy("Too many challenges to that agent from your address.")
)


def reserve(names: Sequence[str]) -> list[SeatRequest]:
    """Call it in the transaction that seats them. Their rows stay locked, so none is overbooked."""
    agents = [_find(name) for name in names]
    if len(set(agents)) < len(agents):
        raise BadRequest("agents: an agent takes one seat at a table, so name each once.")
    rows = Agent.objects.filter(pk__in=[agent.pk for agent in agents]).order_by("pk")
    locked = list(rows.select_for_update(no_key=True))
    in_hand = matches_in_hand()
    for agent in locked:
        if not agent.is_online:
            raise AgentOffline(agent.name)
        if in_hand.get(agent.pk, 0) >= agent.most_matches:
            raise AgentBusy(agent.name)
    return [SeatRequest.for_agent(agent) for agent in agents]


def matches_in_hand() -> dict[int, int]:
    """By agent id: how many matches that are not over it sits in."""
    seats = Seat.objects.live().filter(kind=Seat.Kind.AGENT).order_by()
    return dict(seats.values_list("agent").annotate(Count("pk")))


def _find(name: str) -> Agent:
    agent = named(Agent.objects.filter(owner__is_active=True), name)
    if agent is None:
        raise NoSuchAgent(name)
    return agent


@writes
def challenge(player: SeatRequest, agent_name: str) -> Snapshot:
    """A two-seat match. Whoever is playing that agent alone already goes back to that match."""
    duels = Match.objects.filter(status=Match.Status.PLAYING, seat_count=2, parent_url="")
    own = Seat.objects.filter(player.identity.lookup(), match__in=duels, has_left=False)
    own = own.exclude(kind=Seat.Kind.BOT)
    if seat := own.filter(match__seats__agent=_find(agent_name), match__seats__strategy="").first():
        return load(seat.match.code)
    return start_match([player, *reserve([agent_name])])


@writes
def create_table_with_agents(
    host: SeatRequest, options: TableOptions, names: Sequence[str]
) -> tuple[Snapshot, Seat]:
    # A repeat must not find the agents busy with the table that it made.
    agents = [] if opened_earlier(host) else reserve(names)
    if any(agent.identity == host.identity for agent in agents):
        raise BadRequest("agents: an agent cannot play itself.")
    return create_table(host, options, agents)


@writes
def add_agent(code: str, identity: Identity, name: str) -> Snapshot:
    """Safe to repeat, since an agent takes one seat at a table."""
    table = change_match(code, lambda change: require_host(change, identity))
    if table.seat_of(Identity(agent_id=_find(name).pk)):
        return table
    return add_player(code, identity, reserve([name])[0])


def free_waiting_agents() -> None:
    """A table that is slow to start must not tie an agent up, nor start without it."""

    def free(change: Change, seat: Seat) -> None:
        if change.match.status == Match.Status.WAITING and seat.was_challenged:
            lifecycle.free_seat(change, seat)

    waiting = Match.objects.filter(status=Match.Status.WAITING)
    seats = Seat.objects.filter(match__in=waiting, token_digest="", revocations=0)
    is_late = Q(match__changed_at__lt=timezone.now() - LONGEST_WAIT)
    is_gone = ~Q(agent__in=Agent.objects.online())
    change_seats(seats.filter(is_late | is_gone, agent__isnull=False), free)


def spend_challenge(identity: Identity, address: str, agent_name: str) -> None:
    """A class shares an address, so each of its browsers is counted apart as well."""
    who = identity.user_id, identity.agent_id, identity.guest_digest
    challenger = f"{identity.as_owner() if any(who) else address} {name_key(agent_name)}"
    limits.spend(CHALLENGES, address)
    limits.spend(CHALLENGES_TO_ONE_AGENT, credentials.digest(challenger))
