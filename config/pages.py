"""Privacy and About, as flat pages.

A row holds the host's own words. The standard text is in its template, so that it follows this
server's settings, and each release keeps it true.
"""

from typing import Any

from django.apps import apps as installed_apps
from django.apps.registry import Apps
from django.conf import settings
from django.utils.translation import gettext_noop

TITLES = {"/privacy/": gettext_noop("Privacy"), "/about/": gettext_noop("About")}


def standard_template(url: str) -> str:
    return f"flatpages/{url.strip('/')}.html"


def create_missing(using: str, apps: Apps = installed_apps, **_: Any) -> None:
    """After `migrate`, as Django makes its own default site."""
    try:
        pages = apps.get_model("flatpages", "FlatPage").objects.using(using)
    except LookupError:
        return  # Only some other app was migrated.
    for url, title in TITLES.items():
        defaults = {"title": title, "template_name": standard_template(url)}
        pages.get_or_create(url=url, defaults=defaults)[0].sites.add(settings.SITE_ID)
