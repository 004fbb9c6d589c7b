"""The tags that lay out a table."""

import re
import zlib
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe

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


@register.simple_tag(takes_context=True)
def piece(context: template.Context, name: str, /, **values: Hashable) -> str:
    """Like `{% include "matches/NAME.html" with ... only %}`, but rendered once for equal values.

    A piece sees nothing but its values, so no viewer can be given what is another's.
    """
    if "request" in context:
        # A page's forms hold its own CSRF token.
        return _render(name, **values, csrf_token=context["csrf_token"])
    return _render_once(name, **values)


@register.simple_tag
def pieces(name: str, items: Iterable[Hashable]) -> str:
    """`pieces/NAME.html` for each `item`: many times quicker than a loop in a template."""
    return mark_safe("".join([_render_once(f"pieces/{name}", item=item) for item in items]))


def _render(name: str, /, **values: Hashable) -> str:
    # Localizing each number would take longer than all the rest.
    context = template.Context(values, use_l10n=False)
    found = template.Engine.get_default().get_template(f"matches/{name}.html")
    return mark_safe(found.render(context).strip())


_render_once = lru_cache(maxsize=2048)(_render)

register.filter(addresses.is_local)


@register.simple_tag
def site_link(name: str, *args: str) -> str:
    """A page of an app above this one. Like LOGIN_URL, the settings say which."""
    return reverse(settings.TABLE_LINKS[name], args=args)
