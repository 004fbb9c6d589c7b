"""The site's own answers: its health, its manifest, its scripts' words and its page for a fault."""

import sys
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.contenttypes import views as contenttypes
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext, gettext_lazy
from django.views import defaults
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from matches.middleware import NEW_GUEST
from matches.runtime.database import OUTAGES, drop_dead_connections
from matches.workers import sweeper

NIGHT = "#120f2e"
ICONS = [("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable")]
SHORTCUTS = {"puzzles:today": gettext_lazy("Puzzles"), "bidder:play": "Bidder"}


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


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    """What a browser needs to put the site on a home screen."""
    # Browsers fetch it without cookies. A new guest's must not replace the one that they have.
    request.META.pop(NEW_GUEST, None)
    home = reverse("lobby:home")
    icons = [
        {
            "src": static(f"img/icons/{name}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in ICONS
    ]
    members = {
        "name": settings.SITE_NAME,
        "description": gettext("A five-minute bidding game in your browser."),
        "id": home,
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "icons": icons,
        "shortcuts": [{"name": name, "url": reverse(route)} for route, name in SHORTCUTS.items()],
    }
    return JsonResponse(members, content_type="application/manifest+json")


@require_safe
@cache_control(max_age=365 * 24 * 60 * 60, immutable=True)
def script_words(request: HttpRequest, release: str, language: str) -> HttpResponseBase:
    """`gettext` for the pages' scripts. Its address names all that it depends on."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    request.META.pop(NEW_GUEST, None)
    with translation.override(language):
        # Naming a package leaves out the admin's words.
        response = JavaScriptCatalog.as_view(packages=["config"])(request)
    response["Content-Language"] = language
    return response


def view_on_site(request: HttpRequest, content_type_id: int, object_id: str) -> HttpResponse:
    """The admin's link, kept on this host. Django's would lead to the domain in `sites`."""
    elsewhere = contenttypes.shortcut(request, content_type_id, object_id)
    return redirect(urlsplit(elsewhere.url).path)


def server_error(request: HttpRequest) -> HttpResponse:
    """503, which is safe to retry, if the database was away for a view or any middleware."""
    if not isinstance(sys.exception(), OUTAGES):
        return defaults.server_error(request)
    drop_dead_connections()
    # Rendered without the request, whose user would have to come from the database.
    return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "1"})
