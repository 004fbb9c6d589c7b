"""What becomes of seats when an account is entered, left or deleted.

A request deals with the tables in play and a piece of the history, which for most people is all of
it. The sweeper does the rest, and so finishes it after a crash too.
"""

import secrets
from copy import copy
from functools import partial
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse

from bidder.models import Sale
from lobby.accounts import lockout
from lobby.accounts.models import Deletion, Handover, User
from matches import services
from matches.admin.base import forget_in_history
from matches.identity import cookies
from matches.identity.browsers import NAME_COOKIE
from matches.identity.players import GUEST_COOKIE, Identity
from matches.models import Agent, Seat
from matches.runtime.database import writes

MATCHES_PER_REQUEST = 50
MATCHES_PER_STEP = 200
SALES_PER_PIECE = 2_000


# Both are sent after the commit: one with a `player` and its `old` and `new` names, and the other
# with a `user_id`.
player_renamed = Signal()
account_suspended = Signal()

BEFORE = "_as_stored"


def keep_guest_matches(request: HttpRequest, user: User, **kwargs: Any) -> None:
    guest_digest = Identity.of_browser(request.COOKIES, user.pk).guest_digest
    if guest_digest and Seat.objects.filter(guest_digest=guest_digest).exists():
        handover = Handover(guest_digest, user.pk)
        # A sign-in that is sent twice makes one.
        writes(Handover.objects.bulk_create)([handover], ignore_conflicts=True)
        _hand_over_a_piece(handover, MATCHES_PER_REQUEST)


def forget_browser(response: HttpResponse) -> HttpResponse:
    """Whoever uses this computer next is a new guest, with no seats and no name."""
    for cookie in (GUEST_COOKIE, NAME_COOKIE):
        cookies.forget(response, cookie)
    return response


def delete_account(user: User) -> None:
    _close(user.pk)
    account_suspended.send(User, user_id=user.pk)
    _delete_a_piece(user.pk, MATCHES_PER_REQUEST)


def carry_on() -> None:
    """A sweeper's step. Choosing at random keeps one long history from delaying the others."""
    if handover := Handover.objects.order_by("?").first():
        _hand_over_a_piece(handover, MATCHES_PER_STEP)
    if deletion := Deletion.objects.order_by("?").first():
        _delete_a_piece(deletion.user_id, MATCHES_PER_STEP)


def _hand_over_a_piece(handover: Handover, matches: int) -> None:
    digest, user_id = handover.guest_digest, handover.user_id
    if services.claim_guest_seats(digest, user_id, matches):
        writes(Handover.objects.filter(guest_digest=digest, user=user_id).delete)()


@writes
def _close(user_id: int) -> None:
    """Nobody can sign in to it or use its keys, and its names are free for others."""
    user = User.objects.filter(pk=user_id)
    if not user.update(is_active=False, email="", password=make_password(None)):
        return
    lockout.forget(user.get().username)
    forget_in_history(user)
    forget_in_history(Agent.objects.filter(owner=user_id))
    user.update(username=(name := _unused_name()), name_key=name)
    for pk in Agent.objects.filter(owner=user_id).values_list("pk", flat=True):
        Agent.objects.filter(pk=pk).update(name=(name := _unused_name()), name_key=name)
    Handover.objects.filter(user=user_id).delete()
    Deletion.objects.get_or_create(user_id=user_id)


def _unused_name() -> str:
    return f"deleted{secrets.randbelow(10**18)}"


def _delete_a_piece(user_id: int, matches: int) -> None:
    if services.forget_seats(user_id, matches):
        _delete_what_it_owns(user_id)


@writes
def _delete_what_it_owns(user_id: int) -> None:
    sales = Sale.objects.filter(player=user_id).values("pk")[:SALES_PER_PIECE]
    if Sale.objects.filter(pk__in=sales).delete()[0] < SALES_PER_PIECE:
        # A request that was under way when the account closed may have seated it since.
        services.forget_seats(user_id)
        User.objects.filter(pk=user_id).delete()


def note_stored(instance: User | Agent, update_fields: Any, **_: Any) -> None:
    """Before a save, so that afterwards it can be told what changed."""
    could_matter = instance.pk and update_fields != {"last_login"}
    stored = type(instance)._default_manager.filter(pk=instance.pk)
    vars(instance)[BEFORE] = stored.first() if could_matter else None


def pass_on_changes(instance: User | Agent, **_: Any) -> None:
    if old := vars(instance).pop(BEFORE):
        transaction.on_commit(partial(_pass_on, old, copy(instance)))


def _pass_on(old: Any, new: User | Agent) -> None:
    if str(old) != str(new):
        player = Identity(user_id=new.pk) if isinstance(new, User) else Identity(agent_id=new.pk)
        services.rename_seats(Seat.objects.filter(player.lookup()), str(old), str(new))
        player_renamed.send(Identity, player=player, old=str(old), new=str(new))
    if not isinstance(new, User):
        return
    if old.is_active and not new.is_active:
        services.suspend_seats(new.pk)
        account_suspended.send(User, user_id=new.pk)
    elif old.password != new.password:
        services.recheck_sign_ins(new.pk)
