"""The matches on the Watch page. The work does not grow with the number of stored matches."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, prefetch_related_objects

from matches.live import audience
from matches.models import Match, Seat

MOST_LIVE = 30
MOST_FINISHED = 20
# Without a limit, a long run of unlisted matches would be searched from end to end.
FINISHED_SEARCHED = 2_000

PEOPLE = Seat.objects.filter(kind=Seat.Kind.HUMAN)


class LiveMatch(NamedTuple):
    match: Match
    watching: int


def live() -> list[LiveMatch]:
    """People's matches first; then the most watched, and then the newest."""
    sizes = audience.sizes()
    playing = Match.objects.filter(status=Match.Status.PLAYING, listed=True)
    has_people = Exists(PEOPLE.filter(match=OuterRef("pk")))
    newest_first = playing.order_by("-started_at").values_list("code", has_people)
    ranked = sorted(newest_first, key=lambda row: (-row[1], -sizes.get(row[0], 0)))
    codes = [code for code, _ in ranked[:MOST_LIVE]]
    found = playing.prefetch_related("seats").in_bulk(codes, field_name="code")
    return [LiveMatch(found[code], sizes.get(code, 0)) for code in codes if code in found]


def recently_finished() -> list[Match]:
    """People's are searched for apart, since agents finish thousands a day."""
    finished = Match.objects.filter(status=Match.Status.FINISHED).order_by("-ended_at")
    shown: list[Match] = []
    for latest in (PEOPLE.order_by("-id").values("match"), finished.values("pk")):
        among = Match.objects.filter(pk__in=latest[:FINISHED_SEARCHED], listed=True)
        # Not by status, whose index would lead the search through every finished match.
        others = among.exclude(ended_at=None).exclude(status=Match.Status.ABANDONED)
        newest = others.exclude(pk__in=[match.pk for match in shown]).order_by("-ended_at")
        shown += newest[: MOST_FINISHED - len(shown)]
    prefetch_related_objects(shown, "seats")
    return shown
