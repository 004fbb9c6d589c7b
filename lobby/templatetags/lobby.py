from typing import Any
from urllib.parse import unquote, urlencode

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from bots.hosting.mistakes import Mistake
from lobby.workshop import wording

register = template.Library()
register.filter(wording.advice)
register.filter(wording.own_error)
register.filter(wording.stake_label)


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


@register.simple_block_tag
def capture(content: str) -> str:
    """`{% capture as name %}` makes markup a value for a translated sentence."""
    return content


@register.filter
def as_mistake(fault: dict[str, Any]) -> Mistake:
    return Mistake(fault["error"], fault["line"], fault["quoted"])
