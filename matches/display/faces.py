"""A picture for every player, stacked from the layers in `static/img/faces.svg`."""

import zlib
from functools import lru_cache
from typing import Literal, NamedTuple

from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator

from matches.display.house_bots import HOUSE_BOTS

Mood = Literal["calm", "glad", "sad", "startled"]

SHAPES = 4
COLOURS = ("#f99", "#fb8", "#fe8", "#be8", "#8ec", "#8df", "#abf", "#caf", "#f9d")
ARABIC_ARTICLE = "\N{ARABIC LETTER ALEF}\N{ARABIC LETTER LAM}"
INITIAL = '<text x="32" y="34" dy="0.35em">{}</text>'
PICTURE = '<svg class="face face--{}" viewBox="0 0 64 64" color="{}" aria-hidden="true">{}{}</svg>'


class Face(NamedTuple):
    """A house bot's portrait. Anybody else has a mark, which follows from their name."""

    name: str
    kind: str
    strategy: str | None = None
    twins_before: int = 0
    """Bots of its kind in earlier seats. Each after the first has a hat of its own."""


@lru_cache(maxsize=4096)
def draw(face: Face, mood: Mood = "calm") -> str:
    """Remembered, since every push to a table of four holds fifteen."""
    if bot := HOUSE_BOTS.get(face.strategy or ""):
        layers = [bot.drawing, "scarf", f"eyes-{mood}"]
        layers += [f"mouth-{mood}"] if bot.has_mouth else []
        layers += [f"hat-{face.twins_before}"] if face.twins_before else []
        return format_html(PICTURE, f"bot face--{mood}", "inherit", _stack(layers), "")
    tint, shape = divmod(zlib.crc32(face.name.encode()), SHAPES)
    outline = _stack([f"{'human' if face.kind == 'human' else 'agent'}-{shape}"])
    initial = format_html(INITIAL, _initial(face.name))
    return format_html(PICTURE, "mark", COLOURS[tint % len(COLOURS)], outline, initial)


def _initial(name: str) -> str:
    """Past the Arabic article, whose first letter so many names share, and which looks like a 1."""
    return Truncator(name.removeprefix(ARABIC_ARTICLE) or name).chars(1, truncate="").upper()


def _stack(layers: list[str]) -> str:
    sheet = static("img/faces.svg")
    return format_html_join("", '<use href="{}#{}"/>', ((sheet, layer) for layer in layers))
