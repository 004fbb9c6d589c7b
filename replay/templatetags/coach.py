"""Figures, as the sentences of a review or a puzzle give them."""

from collections.abc import Sequence

from django import template

from replay.review.lessons import CAUSES, percent

register = template.Library()
register.filter(percent)


@register.filter
def is_run(cards: Sequence[int]) -> bool:
    """Whether it is shorter to give the first and the last."""
    return len(cards) > 3 and cards[-1] - cards[0] == len(cards) - 1


@register.filter
def played_by(stand_in: str) -> str:
    return str(CAUSES[stand_in])
