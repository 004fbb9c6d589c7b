from urllib.parse import unquote

from django import template
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, label: str, url_name: str, *args: object) -> str:
    """A link of the site's menu, marked when it leads to the page in view."""
    url = reverse(url_name, args=args)
    request = context.get("request")
    if request and request.path == unquote(url):
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)
