"""Tags, and no context processor, since mail and the pages of faults have no request."""

from typing import Any

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import linebreaks, urlize
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, gettext

from config import pages
from lobby.accounts import passwords
from lobby.workshop import hosting, versions
from matches.identity.cookies import COOKIE_LIFE
from matches.runtime import addresses

register = template.Library()


@register.simple_tag
def site_name() -> str:
    return settings.SITE_NAME


@register.simple_tag
def site_contact() -> str:
    return settings.SITE_CONTACT


@register.simple_tag
def languages() -> list[tuple[str, str]]:
    """Django's own tag would translate their names."""
    return list(settings.LANGUAGES)


@register.simple_tag
def script_words_url() -> str:
    return reverse("script_words", args=[settings.RELEASE, get_language()])


@register.simple_tag(takes_context=True)
def preview_picture(context: template.Context, name: str) -> str:
    """Its whole address, which is the only kind that a chat will fetch."""
    request = context.get("request")
    site = addresses.site_url(request) if request else ""
    return site + static(f"img/previews/{name}.png")


@register.filter
def standard_title(title: str) -> str:
    """One that the host has rewritten stays as it is."""
    return gettext(title) if title in pages.TITLES.values() else title


@register.filter
def hosts_words(content: str) -> str:
    """HTML if it begins with a tag, as a flat page's is. Otherwise text, in paragraphs."""
    if content.startswith("<"):
        return content
    # Flat pages mark their content as safe, and `strip` gives a string that is not.
    return mark_safe(linebreaks(urlize(content.strip(), autoescape=True)))


@register.simple_tag
def privacy_facts() -> dict[str, Any]:
    """What the privacy page takes from the code and the settings, so as to stay true of them."""
    return {
        "sends_mail": passwords.is_set_up(),
        "cookie_days": COOKIE_LIFE.days,
        "session_days": settings.SESSION_COOKIE_AGE // (24 * 60 * 60),
        "most_versions": versions.MOST_KEPT,
        "guests_version_days": versions.GUESTS_LIFE.days,
        "unused_program_days": hosting.UNUSED_LIFE.days,
    }
