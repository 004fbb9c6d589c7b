import re
import zlib

from django import template
from django.utils.html import format_html

from matches import addresses

register = template.Library()

CSRF_INPUT = re.compile(r'<input type="hidden" name="csrfmiddlewaretoken"[^>]*>')


@register.simple_block_tag
def region(content: str, name: str, version: int) -> str:
    """A part of the table. The page swaps it only if it is both newer and different, so another
    seat's move leaves the chosen card, the focus and a running animation alone."""
    digest = zlib.crc32(CSRF_INPUT.sub("", content).encode())
    return format_html(
        '<div id="{0}" class="region region--{0}" hx-swap-oob="true" '
        'data-version="{1}" data-digest="{2}">{3}</div>',
        name,
        version,
        digest,
        content,
    )


register.filter(addresses.is_local)
