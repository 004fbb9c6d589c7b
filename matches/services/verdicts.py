"""What an admin does about a report. Whoever calls checks the permission."""

import secrets
from itertools import product

from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError

from matches.identity.hooks import account_hooks
from matches.identity.names import RegisteredName, goes_by, made_up_name, name_key
from matches.models import PlayerReport, Seat
from matches.runtime.database import writes
from matches.services.moderation import rename_seat

Status = PlayerReport.Status


def rename(report: PlayerReport) -> str:
    """Returns the made-up name that they now have. An account signs in with it."""
    holder = report.their_agent or report.their_user
    # The name may instead be one that they had as a guest, or that an organiser gave them.
    if holder and goes_by(report.name, {name_key(str(holder))}):
        new = _rename_registered(holder)
    else:
        new = made_up_name()
    _replace_name(report, new)
    _close(report, Status.RENAMED)
    return new


def account_renamed_from(name: str) -> int | None:
    """The latest. Its owner may not have seen the new name, and must still be able to sign in."""
    renamed = PlayerReport.objects.filter(status=Status.RENAMED, their_agent=None)
    names = renamed.exclude(their_user=None).order_by("-pk").values_list("name", "their_user")
    return next((user for old, user in names if name_key(old) == name_key(name)), None)


def suspend(report: PlayerReport) -> None:
    """An account, an agent's owner, or a guest's browser. The name leaves their matches too."""
    _replace_name(report, made_up_name())
    _close(report, Status.SUSPENDED)
    if user := get_user_model().objects.filter(pk=report.their_user_id or 0).first():
        user.is_active = False
        user.save(update_fields=["is_active"])
    else:
        for hook in account_hooks():
            hook.send_away(report.player)


def dismiss(report: PlayerReport) -> None:
    """It also ends a guest's suspension."""
    _close(report, Status.DISMISSED)


def _rename_registered(holder: RegisteredName) -> str:
    """Saving it passes the name on to its seats and entries."""
    while True:
        setattr(holder, holder.NAME_FIELD, f"{made_up_name()} {100 + secrets.randbelow(900)}")
        try:
            holder.clean()
        except ValidationError:
            continue
        holder.save(update_fields=[holder.NAME_FIELD, "name_key"])
        return str(holder)


def _replace_name(report: PlayerReport, new: str) -> None:
    # "Sam 2" at the reported table is "Sam" at their others.
    used = Seat.objects.filter(report.player.lookup()).order_by().values_list("name", flat=True)
    plain = {name for name in used.distinct() if goes_by(report.name, {name_key(name)})}
    for hook, old in product(account_hooks(), {report.name, *plain}):
        hook.rename(report.player, old, new)
    # At the reported table, even if its seat is no longer theirs.
    for seat in Seat.objects.filter(match=report.match_id or 0, name=report.name):
        rename_seat(seat.match.code, seat.pk, new)


@writes
def _close(report: PlayerReport, status: Status) -> None:
    """With everybody's reports of the same name and player, so that the queue has no repeats."""
    same = "name", "their_user_id", "their_agent_id", "their_guest_digest", "their_token_digest"
    alike = PlayerReport.objects.filter(**{column: getattr(report, column) for column in same})
    alike.filter(status__in=[Status.OPEN, report.status]).update(status=status)
