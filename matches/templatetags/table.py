import re
import zlib
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache

from django import template
from django.template.base import FilterExpression, Parser, Token
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import mark_safe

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


class AlikeNode(template.Node):
    def __init__(self, nodelist: template.NodeList, group: FilterExpression) -> None:
        self.nodelist = nodelist
        self.group = group

    def render(self, context: template.Context) -> str:
        rendered: dict[Hashable, str] | None = context.get("rendered_for_others")
        if rendered is None:
            return self.nodelist.render(context)
        key = self, self.group.resolve(context)
        if key not in rendered:
            rendered[key] = self.nodelist.render(context)
        return rendered[key]


@register.tag
def alike_for(parser: Parser, token: Token) -> AlikeNode:
    """A part that is the same for all of a group of viewers, and so rendered once for a push."""
    _, group = token.split_contents()
    nodelist = parser.parse(["endalike_for"])
    parser.delete_first_token()
    return AlikeNode(nodelist, parser.compile_filter(group))


@register.simple_tag
def pieces(name: str, items: Iterable[Hashable]) -> str:
    """`pieces/NAME.html` for each `item`: many times quicker than a loop in a template."""
    return mark_safe("".join([_piece(name, item=item) for item in items]))


@register.simple_tag
def held_cards(hand: Sequence[int]) -> str:
    slots = tuple(card if card in hand else None for card in CARDS)
    return _piece("held_cards", holds=", ".join(map(str, hand)), slots=slots)


@register.simple_tag
def round_row(reveal: Reveal) -> str:
    return _piece("round_row", round=reveal.round, stake=reveal.stake, bids=tuple(reveal.bids))


@lru_cache(maxsize=4096)
def _piece(name: str, **context: Hashable) -> str:
    """These come again in push after push, so each is rendered once."""
    return mark_safe(render_to_string(f"matches/pieces/{name}.html", context).strip())


register.filter(addresses.is_local)
