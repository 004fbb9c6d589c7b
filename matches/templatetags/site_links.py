from django import template
from django.conf import settings
from django.urls import reverse

register = template.Library()


@register.simple_tag
def site_link(name: str, *args: str) -> str:
    """A page of an app above this one. Like LOGIN_URL, the settings say which."""
    return reverse(settings.TABLE_LINKS[name], args=args)
