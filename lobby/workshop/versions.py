"""Keeping what somebody writes."""

from datetime import datetime, timedelta

from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy

from lobby.workshop.models import Report, Version, delete_in_batches
from matches.identity.players import Identity
from matches.models import Program
from matches.runtime import limits
from matches.runtime.database import lock_name, writes

MOST_KEPT = 100
GUESTS_LIFE = timedelta(days=90)
DRAFT_LIFE = timedelta(minutes=5)
LINES_OF_A_SMALL_EDIT = 2
NEW_VERSIONS = limits.Rate(
    "new-versions", 300, 60, gettext_lazy("Too many new versions from your address.")
)


def of(author: Identity) -> QuerySet[Version]:
    """Newest first."""
    return Version.objects.filter(author.lookup())


@writes
def save(
    author: Identity, tab: str, edit: int, source: str, *, is_final: bool = False, address: str = ""
) -> Version:
    """Returns a version with just that source, whichever order a tab's requests arrive in."""
    lock_name(f"versions of {author.as_owner()}")
    own, now = of(author), timezone.now()
    last = own.filter(tab=tab).order_by("edit", "pk").last()
    is_late = last is not None and edit <= last.edit and edit > 0
    version = own.filter(tab=tab, source=source).first() if is_late else None
    if not is_late and (latest := own.first()) and latest.source == source:
        version = latest
    elif last and not is_late and _is_a_small_edit(last, source, now):
        version = last
    if version is None:
        limits.spend(NEW_VERSIONS, address)
        version = Version(tab=tab, edit=edit, **author.as_owner().columns())
        if last and is_late:
            version.saved_at = last.saved_at - timedelta(microseconds=1)
    if not is_late:
        # One that another tab wrote is shared from now on, so neither may write over it.
        is_final |= version.tab != tab
        version.edit, version.saved_at = edit if version.tab == tab else version.edit, now
    version.source, version.is_final = source, version.is_final or is_final
    version.save()
    _drop_the_oldest(own)
    return version


@writes
def keep_replaced(published: Version, replaced: Program | None) -> None:
    """An agent's code that came from a file is not among the versions, and would be lost."""
    if replaced is None:
        return
    author = Identity(user_id=published.user_id)
    if not of(author).filter(source=replaced.source).exists():
        just_before = published.saved_at - timedelta(microseconds=1)
        Version.objects.create(
            source=replaced.source, saved_at=just_before, is_final=True, **author.columns()
        )


def _is_a_small_edit(draft: Version, source: str, now: datetime) -> bool:
    """Any other makes a new version, so that pasting over everything loses nothing."""
    before = set(draft.source.splitlines())
    is_fresh = not draft.is_final and now - draft.begun_at < DRAFT_LIFE
    gone = len(before - set(source.splitlines()))
    return is_fresh and gone <= min(LINES_OF_A_SMALL_EDIT, len(before) // 2)


def _drop_the_oldest(own: QuerySet[Version]) -> None:
    """The latest to beat each opponent stays, as the proof of it."""
    wins = Report.objects.filter(version__in=own, has_beaten=True).values("against")
    proofs = wins.annotate(latest=Max("version")).values("latest")
    if oldest := list(own.exclude(pk__in=proofs).values_list("pk", flat=True)[MOST_KEPT:]):
        Version.objects.filter(pk__in=oldest).delete()


def prune() -> None:
    """A sweeper's step. A guest's work goes once they have saved nothing for a long time."""
    guests = Version.objects.filter(user=None)
    lately = guests.filter(saved_at__gte=timezone.now() - GUESTS_LIFE)
    delete_in_batches(guests.exclude(guest_digest__in=lately.values("guest_digest")))
