"""For a list of names that comes from neither a snapshot nor a tournament's page."""

from django import template
from django.http import HttpRequest

from matches.display.words import player_name
from matches.identity.hidden_names import hidden_from

register = template.Library()


@register.filter
def shown(name: object, request: HttpRequest) -> str:
    return player_name(hidden_from(request).shown(str(name)))


@register.filter
def is_hidden(name: object, request: HttpRequest) -> bool:
    return str(name) in hidden_from(request)
