"""The tags that lay out a table."""

import re
import zlib
from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html

from matches.display.faces import Face, draw
from matches.runtime import addresses

register = template.Library()

CSRF_INPUT = re.compile(r'<input type="hidden" name="csrfmiddlewaretoken"[^>]*>')
REGION = (
    '<div id="{0}" class="region region--{0}" hx-swap-oob="true" '
    'data-version="{1}" data-digest="{2}">{3}</div>'
)


@register.simple_block_tag(takes_context=True)
def region(context: template.Context, content: str, name: str, version: int) -> str:
    """A part of the table. A socket leaves it out if it is what that socket sent last.

    The page swaps it only if it is both newer and different, so another seat's move leaves the
    chosen card, the focus and a running animation alone.
    """
    digest = zlib.crc32(CSRF_INPUT.sub("", content).encode())
    sent: Any = context.get("regions_sent", {})
    if sent.get(name) == digest:
        return ""
    sent[name] = digest
    return format_html(REGION, name, version, digest, content)


register.filter(addresses.is_local)
register.filter("drawn", draw)


@register.simple_tag
def face_of(name: str, kind: str, strategy: str | None = None) -> str:
    """Away from a table."""
    return draw(Face(name, kind, strategy))


@register.simple_tag
def site_link(name: str, *args: str) -> str:
    """A page of an app above this one. Like LOGIN_URL, the settings say which."""
    return reverse(settings.TABLE_LINKS[name], args=args)


@register.filter
def parent_partial(name: str) -> str:
    """For `include`: what a table says of whatever arranged its match."""
    return f"{settings.TABLE_PARENT_TEMPLATE}#{name}"
