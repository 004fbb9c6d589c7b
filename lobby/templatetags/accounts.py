from urllib.parse import urlencode

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import Truncator

from matches.display.pieces import strategy_label
from matches.game.words import numeral, signed

register = template.Library()


@register.filter
def sign_in_url(request: HttpRequest) -> str:
    """Signing in leads back to the page in view, such as a table, if it can be come back to."""
    is_about_accounts = request.path.startswith(reverse("lobby:account"))
    if request.method != "GET" or is_about_accounts or request.path == reverse("lobby:home"):
        return reverse("lobby:login")
    return f"{reverse('lobby:login')}?{urlencode({'next': request.get_full_path()})}"


@register.filter
def initial(name: str) -> str:
    """The first character, with its accents."""
    return Truncator(name).chars(1, truncate="").upper()


@register.filter
def score(value: int) -> str:
    return numeral(value)


register.filter("signed", signed)
register.filter("strategy_label", strategy_label)
