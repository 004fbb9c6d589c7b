"""What the service worker keeps: a copy of the page that is nobody's, and the files it needs."""

import hashlib
import re
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.shortcuts import resolve_url
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language

from bidder import guide, middleware, rules

IMAGES = "img/bidder"
SCRIPTS = "js/bidder"
SHARED_SCRIPTS = ("js/csrf.js", "js/language.js", "js/timeout.js")
SERVICE_WORKER = f"{SCRIPTS}/service-worker.js"


def folder_urls(folder: str) -> list[str]:
    paths = sorted(Path(str(finders.find(folder))).iterdir())
    return [static(f"{folder}/{path.name}") for path in paths]


def page_context() -> dict[str, Any]:
    """The part of the page that is the same for everyone."""
    return {
        "sizes": rules.SIZES,
        "opponents": rules.OPPONENTS,
        "mixing": guide.MIXING,
        "account_cookie": middleware.cookie_name(),
        "advice": guide.ADVICE,
        "mistakes": guide.MISTAKES,
        "login_url": resolve_url(settings.LOGIN_URL),
    }


def page() -> str:
    # Rendered without a request, so nothing personal can get in.
    return render_to_string("bidder/offline.html", page_context())


def release() -> dict[str, Any]:
    """In the active language. The id changes with the page's text and with every static file."""
    html, language = page(), get_language()
    words = reverse("script_words", args=[settings.RELEASE, language])
    linked = re.findall(rf'"({re.escape(str(settings.STATIC_URL))}[^"]+)"', html)
    return {
        "id": hashlib.sha256(html.encode()).hexdigest()[:12],
        "page": reverse("bidder:play"),
        "offlinePage": reverse("bidder:offline", query={"language": language}),
        "files": sorted(
            {
                words,
                *linked,
                *map(static, SHARED_SCRIPTS),
                *folder_urls(SCRIPTS),
                *folder_urls(IMAGES),
            }
        ),
    }
