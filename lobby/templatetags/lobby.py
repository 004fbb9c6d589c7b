from typing import Any
from urllib.parse import unquote, urlencode

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator

from bots.hosting.mistakes import Mistake
from matches.display.pieces import strategy_label
from matches.game.words import numeral, signed

register = template.Library()


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, label: str, url_name: str, *args: object) -> str:
    """A link of the site's menu, marked when it leads to the page in view."""
    url = reverse(url_name, args=args)
    request = context.get("request")
    if request and request.path == unquote(url):
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)


@register.filter
def sign_in_url(request: HttpRequest) -> str:
    """Signing in leads back to the page in view, such as a table, if it can be come back to."""
    is_about_accounts = request.path.startswith(reverse("accounts:overview"))
    if request.method != "GET" or is_about_accounts or request.path == reverse("lobby:home"):
        return reverse("accounts:login")
    return f"{reverse('accounts:login')}?{urlencode({'next': request.get_full_path()})}"


@register.filter
def initial(name: str) -> str:
    """The first character, with its accents."""
    return Truncator(name).chars(1, truncate="").upper()


@register.filter
def score(value: int) -> str:
    return numeral(value)


register.filter("signed", signed)
register.filter("strategy_label", strategy_label)


@register.filter
def minus_sign(number: str) -> str:
    return number.replace("-", "−")


@register.filter
def as_mistake(fault: dict[str, Any]) -> Mistake:
    return Mistake(fault["error"], fault["line"], fault["quoted"])
