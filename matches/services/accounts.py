"""What becomes of seats when their account, their agent or its key changes."""

from collections.abc import Callable

from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from matches.game.rules import MAX_SEATS
from matches.identity import credentials
from matches.identity.hooks import AccountHook, account_hooks
from matches.identity.names import FORGOTTEN_NAME, distinct_name, name_key, numbered
from matches.identity.players import Identity
from matches.models import Agent, AgentKey, Match, Seat
from matches.runtime.database import writes
from matches.services import lifecycle
from matches.services.change import Change, change_seats

MATCHES_PER_BATCH = 50


class SeatHook(AccountHook):
    def join(self, guest: Identity, user: AbstractBaseUser) -> bool:
        return claim_guest_seats(guest.guest_digest or "", user.pk, MATCHES_PER_BATCH)

    def rename(self, identity: Identity, old: str, new: str) -> None:
        rename_seats(Seat.objects.filter(identity.lookup()), old, new)

    def suspend(self, user_id: int) -> None:
        suspend_seats(user_id)

    def send_away(self, player: Identity) -> None:
        change_seats(Seat.objects.live().filter(player.lookup()), _send_away)

    def delete(self, user_id: int) -> bool:
        return forget_seats(user_id, MATCHES_PER_BATCH)

    def delete_agent(self, agent: Agent) -> None:
        agent.seats.update(former_owner=agent.owner_id, token_digest="")


def claim_guest_seats(guest_digest: str, user_id: int, most: int | None = None) -> bool:
    """A guest has signed in, and their matches become the account's. None becomes rated by it.

    It takes every match in play, then the latest `most` others, and says whether that was all.
    """

    def claim(change: Change, seat: Seat) -> None:
        if seat.guest_digest == guest_digest:
            seat.user_id, seat.guest_digest = user_id, None
            change.log("seat_claimed", seat=seat.number)

    # Where the account already sits at the same table, that seat is the one it keeps.
    seats = Seat.objects.filter(guest_digest=guest_digest).exclude(match__seats__user_id=user_id)
    return _change_a_batch(seats, claim, most)


def forget_seats(user_id: int, most: int | None = None) -> bool:
    """Make every seat of an account and its agents anonymous, and leave the matches whole.

    It takes every match in play, then the latest `most` others, and says whether that was all.
    """
    return _change_a_batch(Seat.of_account(user_id), _forget, most)


def _change_a_batch(
    seats: QuerySet[Seat], alter: Callable[[Change, Seat], None], most: int | None
) -> bool:
    change_seats(seats.filter(match__in=Match.objects.live()), alter)
    batch = seats.order_by("-pk").values("pk")[:most]
    change_seats(Seat.objects.filter(pk__in=batch), alter)
    return not seats.exists()


def _forget(change: Change, seat: Seat) -> None:
    if not (seat.user_id or seat.agent_id or seat.former_owner_id):
        return  # Another process got there first.
    if change.match.status == Match.Status.WAITING:
        lifecycle.free_seat(change, seat)
        return
    seat.name = distinct_name(FORGOTTEN_NAME, (other.name for other in change.seats))
    seat.user_id = seat.agent_id = seat.former_owner_id = seat.request_digest = None
    seat.token_digest = ""
    seat.has_left = seat.has_left or not (change.match.is_over or seat.is_bot)
    change.log("seat_forgotten", seat=seat.number)


def recheck_sign_ins(user_id: int) -> None:
    """Some sign-in of the account has ended. Its tables' sockets must show again whose they are."""
    change_seats(Seat.objects.live().filter(user=user_id), _revoke)


def end_token(token_digest: str) -> None:
    change_seats(Seat.objects.live().filter(token_digest=token_digest), _drop_token)


def suspend_seats(user_id: int) -> None:
    """A deactivated account leaves its tables, and so do its agents."""
    change_seats(Seat.objects.live().filter(Q(user=user_id) | Q(agent__owner=user_id)), _send_away)


def _send_away(change: Change, seat: Seat) -> None:
    _drop_token(change, seat)
    if not (change.match.is_over or seat.is_bot):
        lifecycle.leave(change, seat)


def rename_seats(seats: QuerySet[Seat], old: str, new: str) -> None:
    """Those that went by the old name, with or without a number."""
    old_keys = [name_key(numbered(old, number + 1)) for number in range(MAX_SEATS)]
    seats, new_key = seats.filter(name_key__in=old_keys), name_key(new)
    namesakes = Seat.objects.filter(match=OuterRef("match"), name_key=new_key)
    has_namesake = Exists(namesakes.exclude(pk=OuterRef("pk")))

    def rename(change: Change, seat: Seat) -> None:
        seat.name = distinct_name(new, (other.name for other in change.seats if other != seat))
        change.log("seat_renamed", seat=seat.number)

    # One statement does for a long history, where nobody is waiting for news.
    plain = seats.exclude(match__in=Match.objects.live()).exclude(has_namesake)
    writes(plain.update)(name=new, name_key=new_key)
    change_seats(seats.exclude(name=new), rename)


def _drop_token(change: Change, seat: Seat) -> None:
    seat.token_digest = ""
    _revoke(change, seat)


def _revoke(change: Change, seat: Seat) -> None:
    seat.revocations += 1
    change.log("token_revoked", seat=seat.number)


@writes
def revoke_key(key: AgentKey) -> None:
    """The seat tokens that it fetched end with it. The seats stay the agent's, for another key."""
    AgentKey.objects.filter(pk=key.pk, revoked_at=None).update(revoked_at=timezone.now())
    _take_offline(key)
    proof = credentials.key_proof(key.digest)
    tables = Match.objects.live().filter(seats__agent=key.agent_id).order_by("pk")
    for code in tables.values_list("code", flat=True):
        end_token(credentials.digest(credentials.seat_token(code, proof)))
    for hook in account_hooks():
        hook.revoke_key(key)


def _take_offline(key: AgentKey) -> None:
    """Unless it is online with another key. Its next call with one that works brings it back."""
    agent = Agent.objects.select_for_update(no_key=True).get(pk=key.agent_id)
    if agent.online_with == key.digest or not agent.keys.filter(revoked_at=None).exists():
        Agent.objects.filter(pk=agent.pk).update(accepts=0)
