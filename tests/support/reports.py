"""Reporting and blocking through the pages."""

import re

from django.utils.html import escape


def press(client, page, button, name):
    """Report or Block, beside that name. Returns the page that follows."""
    label = re.escape(f'aria-label="{button} {escape(name)}"')
    key = re.search(rf'value="([\w-]+)" {label}', client.get(page).text)[1]
    return client.post(page, {button.lower(): key}, follow=True).text


def report(client, code, name):
    return press(client, f"/m/{code}/report", "Report", name)


def block(client, code, name):
    return press(client, f"/m/{code}/report", "Block", name)
