from django import template

from bidder import rules

register = template.Library()


@register.filter
def size_name(size: str) -> str:
    return str(rules.SIZES[size].name)
