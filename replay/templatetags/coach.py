"""Figures, as the sentences of a review or a puzzle give them."""

from collections.abc import Sequence

from django import template
from django.utils.text import get_text_list

from matches.game.words import listing, signed
from replay.review.lessons import percent

register = template.Library()
register.filter(percent)
register.filter(listing)
register.filter(signed)


@register.filter
def either(cards: Sequence[int]) -> str:
    """`3`, `3 or 4`, `3, 4 or 7`."""
    return get_text_list([str(card) for card in cards])


@register.filter
def is_run(cards: Sequence[int]) -> bool:
    """Whether it is shorter to give the first and the last."""
    return len(cards) > 3 and cards[-1] - cards[0] == len(cards) - 1
