"""The matches on the Watch page. The work does not grow with the number of stored matches."""

from typing import NamedTuple

from matches.live import audience
from matches.models import Match

MOST_LIVE = 30
MOST_FINISHED = 20
# Without a limit, a long run of unlisted matches would be searched from end to end.
FINISHED_SEARCHED = 2_000


class LiveMatch(NamedTuple):
    match: Match
    watching: int


def live() -> list[LiveMatch]:
    """The most watched first, and then the newest."""
    sizes = audience.sizes()
    playing = Match.objects.filter(status=Match.Status.PLAYING, listed=True)
    newest_first = playing.order_by("-started_at").values_list("code", flat=True)
    codes = sorted(newest_first, key=lambda code: -sizes.get(code, 0))[:MOST_LIVE]
    found = playing.prefetch_related("seats").in_bulk(codes, field_name="code")
    return [LiveMatch(found[code], sizes.get(code, 0)) for code in codes if code in found]


def recently_finished() -> list[Match]:
    latest = Match.objects.filter(status=Match.Status.FINISHED).order_by("-ended_at")
    listed = Match.objects.filter(pk__in=latest.values("pk")[:FINISHED_SEARCHED], listed=True)
    return list(listed.order_by("-ended_at").prefetch_related("seats")[:MOST_FINISHED])
