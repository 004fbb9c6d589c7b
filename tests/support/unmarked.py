"""Finds words that no translation has touched."""

import re
from html.parser import HTMLParser

from bots.hosting.mistakes import MODULES

SPOKEN = {"alt", "aria-label", "aria-valuetext", "placeholder", "title"}
SPOKEN |= {"data-announcement", "data-confirm", "data-title"}
NEVER_TRANSLATED = {"cite", "code", "kbd", "pre", "samp", "script", "style", "textarea"}
EMPTY = {"br", "hr", "img", "input", "link", "meta"}
# The product's names, addresses, keys, and the modules that a bot may import.
NAMES = re.compile(
    r"Lantern Auction|Bidder|Python|JavaScript|Avasis|iPhone|http\S+|lak_\S+|"
    rf"\b(?:{'|'.join(MODULES)})\b"
)
WORD = re.compile(r"[A-Za-z][a-z]+")


class Words(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self._open = [], []

    def handle_starttag(self, tag, attrs):
        values = dict(attrs)
        is_exempt = tag in NEVER_TRANSLATED or values.get("translate") == "no"
        self._open.append((tag, is_exempt or (tag == "button" and "lang" in values)))
        for name in SPOKEN & values.keys():
            self.handle_data(values[name] or "")
        if values.get("property") in ("og:title", "og:description"):
            self.handle_data(values["content"])
        if tag in EMPTY:
            self._open.pop()

    def handle_endtag(self, tag):
        while tag in dict(self._open) and self._open.pop()[0] != tag:
            pass

    def handle_data(self, data):
        if WORD.search(NAMES.sub("", data)) and not any(exempt for _, exempt in self._open):
            self.found.append(" ".join(data.split()))


def in_latin_letters(html):
    """What a reader would see or hear of them, apart from code and the product's names."""
    words = Words()
    words.feed(html)
    return words.found
