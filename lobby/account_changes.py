"""A saved change to an account or an agent reaches its tables, whoever made it."""

from copy import copy
from functools import partial
from typing import Any

from django.db import transaction
from django.dispatch import Signal

from lobby.models import User
from matches import services
from matches.identity.players import Identity
from matches.models import Agent, Seat

# Both are sent after the commit: one with a `player` and its `old` and `new` names, and the other
# with a `user_id`.
player_renamed = Signal()
account_suspended = Signal()

BEFORE = "_as_stored"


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
