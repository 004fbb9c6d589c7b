"""What becomes of somebody's source when they sign in, or delete their account."""

from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import F

from lobby.workshop.models import Memory, Version
from matches.identity.hooks import AccountHook
from matches.identity.players import Identity
from matches.models import Program
from matches.runtime.database import writes

PROGRAMS_PER_BATCH = 20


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
        Program.objects.filter(pk__in=programs.values("pk")[:PROGRAMS_PER_BATCH]).delete()
        return not programs.exists()

    def export(self, user: AbstractBaseUser) -> dict[str, Any]:
        versions = Version.objects.filter(user=user.pk).values("saved_at", "source")
        programs = Program.objects.filter(user=user.pk).order_by("pk")
        fields = "version", "created_at", "source", "why_stopped", "faults", "last_fault"
        hosted = programs.values(*fields, agent_name=F("agent__name"))
        return {"workshop": {"versions": list(versions), "hosted": list(hosted)}}
