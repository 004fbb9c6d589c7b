"""Reporting and blocking somebody, and taking either back. Neither touches a match or its log."""

from datetime import timedelta
from itertools import chain
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from matches.identity.hooks import AccountHook
from matches.identity.players import Identity
from matches.identity.subjects import Subject
from matches.models import Block, Leaver, PlayerReport, Removal
from matches.refusals import BadRequest, TooManyReports
from matches.runtime.database import writes

REPORTS_A_DAY = 10
MOST_BLOCKS = 500
# A table that has not changed for this long has no rematch to come.
REMOVAL_FOLLOWS_BROWSER = timedelta(days=1)

Status = PlayerReport.Status


@writes
def report(reporter: Identity, subject: Subject) -> None:
    """Safe to repeat. A report that was taken back still counts towards the day's."""
    own, who = PlayerReport.objects.filter(reporter.lookup()), subject.identity
    columns = subject.columns() | {
        "their_agent_id": who.agent_id,
        "their_token_digest": who.token_digest or "",
    }
    if own.filter(**columns, hides_name=True).exists():
        return
    if own.filter(created_at__gt=timezone.now() - timedelta(days=1)).count() >= REPORTS_A_DAY:
        raise TooManyReports(REPORTS_A_DAY)
    where = {"match": subject.match, "parent_url": subject.parent_url}
    PlayerReport.objects.create(**reporter.as_owner().columns(), **columns, **where)


@writes
def take_back(reporter: Identity, report_id: int) -> None:
    """The name is shown again. What an admin has decided stands."""
    own = PlayerReport.objects.filter(reporter.lookup(), pk=report_id)
    own.filter(status=Status.OPEN).update(status=Status.WITHDRAWN)
    own.update(hides_name=False)


@writes
def block(blocker: Identity, subject: Subject) -> None:
    """One row for each name, or the list would show who is behind a made-up one."""
    if not subject.is_known:
        raise BadRequest(
            gettext("An unregistered program is new at every table, so it cannot be blocked.")
        )
    own = Block.objects.filter(blocker.lookup())
    if own.filter(**subject.columns()).exists():
        return
    if own.count() >= MOST_BLOCKS:
        reason = ngettext(
            "You can block %(most)s player. Unblock somebody first.",
            "You can block %(most)s players. Unblock somebody first.",
            MOST_BLOCKS,
        )
        raise BadRequest(reason % {"most": MOST_BLOCKS})
    Block.objects.create(**blocker.as_owner().columns(), **subject.columns())


@writes
def unblock(blocker: Identity, block_id: int) -> None:
    Block.objects.filter(blocker.lookup(), pk=block_id).delete()


@writes
def _forget_maker(person: Identity) -> None:
    """Their reports stay with the admin, as nobody's."""
    Block.objects.filter(person.lookup()).delete()
    PlayerReport.objects.filter(person.lookup()).update(user=None, guest_digest=None)


class PestHook(AccountHook):
    @writes
    def join(self, guest: Identity, user: AbstractBaseUser) -> bool:
        """Those about the guest follow too, or signing up would shake them off."""
        for own in (Block.objects, PlayerReport.objects):
            own.filter(guest.lookup()).update(user=user, guest_digest=None)
        # A suspension is the browser's, and may have come from whoever used it before.
        reports = PlayerReport.about(guest).exclude(status=Status.SUSPENDED)
        for rows in (Block.about(guest), Leaver.about(guest), Removal.about(guest), reports):
            rows.filter(their_user=None).update(their_user=user)
        Block.objects.filter(user=user.pk, their_user=F("user")).delete()
        return True

    @writes
    def rename(self, identity: Identity, old: str, new: str) -> None:
        """A table lists those who have gone from it."""
        for model in (Leaver, Removal):
            model.about(identity).filter(name=old).update(name=new)

    @writes
    def delete(self, user_id: int) -> bool:
        for model in (Block, Leaver, PlayerReport, Removal):
            model.about(Identity(user_id=user_id)).delete()
        _forget_maker(Identity(user_id=user_id))
        return True

    def forget_guest(self, guest: Identity) -> None:
        _forget_maker(guest)

    def keep_out(self, leaving: Identity, next_guest: Identity) -> bool:
        lately = timezone.now() - REMOVAL_FOLLOWS_BROWSER
        removals = Removal.about(leaving).filter(match__changed_at__gt=lately)
        barring = [rows for rows in (removals, PlayerReport.suspending(leaving)) if rows.exists()]
        for rows in barring:
            writes(rows.update)(their_guest_digest=next_guest.guest_digest)
        return bool(barring)

    def export(self, user: AbstractBaseUser) -> dict[str, Any]:
        """Only those that it made: nobody learns who reported or blocked them."""
        reports = PlayerReport.objects.filter(user=user.pk).order_by("pk")
        blocks = Block.objects.filter(user=user.pk).order_by("pk")
        columns = "name", "created_at", "hides_name"
        # As iterators, so that they are read only when the file reaches them.
        return {
            "reports": chain.from_iterable([reports.values(*columns, code=F("match__code"))]),
            "blocks": chain.from_iterable([blocks.values("name", "created_at")]),
        }
