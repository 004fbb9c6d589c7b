"""Filters that every template has, as it has Django's tags for translation."""

from django import template

from matches.display import words

register = template.Library()
register.filter(words.commas)
register.filter(words.decimal)
register.filter(words.either)
register.filter(words.isolated)
register.filter(words.listing)
register.filter(words.numeral)
register.filter(words.percentage)
register.filter(words.player_name)
register.filter(words.signed)
