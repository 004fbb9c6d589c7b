"""What becomes of somebody's source when they sign in, start afresh, or delete their account."""

from collections.abc import Iterator
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import F, QuerySet

from lobby.workshop.models import SOURCES_PER_BATCH, Memory, Version
from matches.identity.hooks import AccountHook
from matches.identity.players import Identity
from matches.models import Program
from matches.runtime.database import batches, writes


class WorkshopHook(AccountHook):
    @writes
    def join(self, guest: Identity, user: AbstractBaseUser) -> bool:
        for model in (Version, Program):
            model._default_manager.filter(guest.lookup()).update(user=user, guest_digest=None)
        return True

    @writes
    def delete(self, user_id: int) -> bool:
        Version.objects.filter(user=user_id).delete()
        programs = Program.objects.filter(user=user_id)
        Memory.objects.filter(seat__program__in=programs).delete()
        Program.objects.filter(pk__in=programs.values("pk")[:SOURCES_PER_BATCH]).delete()
        return not programs.exists()

    @writes
    def forget_guest(self, guest: Identity) -> None:
        Version.objects.filter(guest.lookup()).delete()

    def export(self, user: AbstractBaseUser) -> dict[str, Any]:
        versions = Version.objects.filter(user=user.pk).values("saved_at", "source")
        fields = "version", "created_at", "source", "why_stopped", "faults", "last_fault"
        programs = Program.objects.filter(user=user.pk).values(*fields, agent_name=F("agent__name"))
        return {
            "workshop": {"versions": _as_it_is_sent(versions), "hosted": _as_it_is_sent(programs)}
        }


def _as_it_is_sent(rows: QuerySet[Any, Any]) -> Iterator[dict[str, Any]]:
    ids = list(rows.order_by("pk").values_list("pk", flat=True))
    for batch in batches(ids, SOURCES_PER_BATCH):
        yield from rows.filter(pk__in=batch).order_by("pk")
