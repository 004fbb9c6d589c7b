"""An account's life: it is joined, renamed, suspended and deleted. Each app's hook does its part.

A request deals with the tables in play and a batch of the history, which for most people is all of
it. A job does the rest, and so finishes it after a crash too.
"""

import secrets
from copy import copy
from functools import partial
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest

from lobby.accounts import lockout
from lobby.accounts.models import User
from matches import services
from matches.admin.base import forget_in_history
from matches.identity.hooks import account_hooks
from matches.identity.players import Identity
from matches.models import Agent
from matches.runtime.database import writes
from matches.workers import jobs

BEFORE = "_as_stored"


def keep_guests_rows(request: HttpRequest, user: User, **_: Any) -> None:
    if guest_digest := Identity.of_browser(request.COOKIES, None).guest_digest:
        join.begin(guest_digest, user_id=user.pk)


@jobs.task("join an account")
def join(guest_digest: str, user_id: int) -> bool:
    user, guest = User.objects.filter(pk=user_id).first(), Identity(guest_digest=guest_digest)
    return user is None or False not in [hook.join(guest, user) for hook in account_hooks()]


def note_stored(instance: User | Agent, update_fields: Any, **_: Any) -> None:
    """Before a save, so that afterwards it can be told what changed, whoever changed it."""
    could_matter = instance.pk and update_fields != {"last_login"}
    stored = type(instance)._default_manager.filter(pk=instance.pk)
    vars(instance)[BEFORE] = stored.first() if could_matter else None


def pass_on_changes(instance: User | Agent, **_: Any) -> None:
    if old := vars(instance).pop(BEFORE):
        transaction.on_commit(partial(_pass_on, old, copy(instance)))


def _pass_on(old: Any, new: User | Agent) -> None:
    identity = Identity(user_id=new.pk) if isinstance(new, User) else Identity(agent_id=new.pk)
    if str(old) != str(new):
        for hook in account_hooks():
            hook.rename(identity, str(old), str(new))
    if not isinstance(new, User):
        return
    if old.is_active and not new.is_active:
        for hook in account_hooks():
            hook.suspend(new.pk)
    elif old.password != new.password:
        services.recheck_sign_ins(new.pk)


def delete_account(user: User) -> None:
    _close(user.pk)
    delete.begin(str(user.pk))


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
    join.jobs().filter(arguments__user_id=user_id).delete()
    delete.enqueue(str(user_id))


def _unused_name() -> str:
    return f"deleted{secrets.randbelow(10**18)}"


@jobs.task("delete an account")
def delete(user_id: str) -> bool:
    if is_done := _delete_a_batch(int(user_id)):
        writes(User.objects.filter(pk=user_id).delete)()
    return is_done


def _delete_a_batch(user_id: int) -> bool:
    return False not in [hook.delete(user_id) for hook in account_hooks()]


def before_deleting(instance: User | Agent, **_: Any) -> None:
    """However it is deleted. A request under way as an account closed may have seated it since."""
    if isinstance(instance, Agent):
        for hook in account_hooks():
            hook.delete_agent(instance)
    else:
        while not _delete_a_batch(instance.pk):
            pass
