import re
import zlib
from collections.abc import Hashable, Sequence
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html

from matches import addresses
from matches.display.pieces import Reveal
from matches.game.rules import CARDS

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


@register.simple_tag
def held_cards(hand: Sequence[int]) -> str:
    return _piece("held_cards", hand=tuple(hand), cards=CARDS)


@register.simple_tag
def round_row(reveal: Reveal) -> str:
    return _piece("round_row", round=reveal.round, stake=reveal.stake, bids=tuple(reveal.bids))


@lru_cache(maxsize=4096)
def _piece(name: str, **context: Hashable) -> str:
    """These come again in push after push, so each is rendered once."""
    return render_to_string(f"matches/pieces/{name}.html", context)


register.filter(addresses.is_local)
