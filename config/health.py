from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.runtime.database import OUTAGES, drop_dead_connections
from matches.workers import sweeper


@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """200 while the database answers and turns are being swept; otherwise 503."""
    try:
        checks = {"database": "ok", "turn_clock": "late" if sweeper.is_late() else "ok"}
    except OUTAGES:
        drop_dead_connections()
        checks = {"database": "unavailable", "turn_clock": "unknown"}
    healthy = set(checks.values()) == {"ok"}
    summary = {"status": "ok" if healthy else "failing"}
    return JsonResponse(summary | checks, status=200 if healthy else 503)
