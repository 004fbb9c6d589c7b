"""Numbers, names and lists for a sentence, in the reader's language and direction."""

import math
from collections.abc import Iterable, Sequence
from functools import reduce

import regex
from django.template.defaultfilters import floatformat
from django.utils.formats import number_format
from django.utils.translation import get_language_bidi, gettext, gettext_noop, ngettext, pgettext

from matches.game import words as english
from matches.game.state import RoundState
from matches.game.strategies import STRATEGIES

RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
# The site stores these names in English, whoever caused them, and may add a number.
STAND_INS = (
    gettext_noop("Former player"),
    gettext_noop("Removed player"),
    gettext_noop("Hidden player"),
)
BOT_NAMES = {strategy.bot_name for strategy in STRATEGIES.values()}
NUMBERED = regex.compile(r"(.*?)( \d+)?", regex.DOTALL)
SPACE_AFTER_A_WIDE_STOP = regex.compile("(?<=[。！？]) ")  # noqa: RUF001


def isolated(text: object) -> str:
    """Keeps what somebody typed from reordering a sentence that runs the other way."""
    text = str(text)
    if get_language_bidi() or RIGHT_TO_LEFT.search(text):
        return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text


def left_to_right(text: str) -> str:
    """Keeps a sign with its digits, or a score in its order."""
    if get_language_bidi():
        return f"\N{LEFT-TO-RIGHT ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text


def numeral(value: int) -> str:
    """4, 0, −3."""
    return left_to_right(english.numeral(value)) if value < 0 else str(value)


def signed(value: int) -> str:
    """+4, 0, −3."""
    return left_to_right(english.signed(value))


def decimal(value: float, places: int = 1) -> str:
    """1.5 or 1,5, and never −0.0."""
    digits = number_format(f"{abs(value):.{places}f}", places)
    return left_to_right(f"−{digits}") if round(value, places) < 0 else digits


def percentage(number: object) -> str:
    """Some languages put a space before the sign."""
    return left_to_right(gettext("%(number)s%%") % {"number": number})


def duration(ms: int) -> str:
    """45 seconds, 5 minutes."""
    if ms < 120_000:
        count = ms / 1000
        length = ngettext("%(count)s second", "%(count)s seconds", math.ceil(count))
    else:
        count = ms / 60_000
        length = ngettext("%(count)s minute", "%(count)s minutes", math.ceil(count))
    return length % {"count": floatformat(count, -2)}


def listing(items: Sequence[object]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    return _joined(items, gettext("%(most)s and %(last)s"))


def either(items: Sequence[object]) -> str:
    """`a`, `a or b`, `a, b or c`."""
    return _joined(items, gettext("%(most)s or %(last)s"))


def versus(names: Iterable[str]) -> str:
    # Translators: "v" is "versus". Four players are "Ada v Bo v Cy v Di".
    meeting = gettext("%(one)s v %(other)s")
    return reduce(lambda one, other: meeting % {"one": one, "other": other}, names)


def commas(items: Sequence[object]) -> str:
    """`a, b, c`."""
    return pgettext("between the items of a list", ", ").join(map(str, items))


def sentences(parts: Sequence[str]) -> str:
    """Whole sentences, one after another. Chinese has no space between them."""
    return SPACE_AFTER_A_WIDE_STOP.sub("", " ".join(parts))


def player_name(name: str, kind: str = "") -> str:
    """A house bot's name is translated, as is a stand-in for a name. A player's own never is."""
    stem, number = NUMBERED.fullmatch(name).groups("")  # type: ignore[union-attr]
    is_ours = stem in STAND_INS or (kind == "bot" and stem in BOT_NAMES)
    return gettext(stem) + number if is_ours else name


def subject(name: str) -> str:
    """A name for a sentence, where one player called You must not read as the reader."""
    if name.casefold() == gettext("You").casefold():
        return gettext("“%(name)s”") % {"name": name}
    return name


def instruction(stake: int) -> str:
    return gettext(english.instruction_sentence(stake)) % {"stake": signed(stake)}


def explain_round(
    resolved: RoundState, names: Sequence[str], *, is_last: bool, you: int | None = None
) -> str:
    """One sentence on why the stake went where it did, addressed to seat `you` if given."""
    bids, taker = resolved["bids"], resolved["taker"]
    values: dict[str, object] = {"stake": signed(resolved["stake"])}
    if cancelled := english.cancelled_cards(bids):
        # Translators: several cards of one number, as in "The 9s cancel". The number may be enough.
        several = gettext("%(card)ss")
        values["ties"] = listing([several % {"card": card} for card in cancelled])
    if taker is not None:
        values |= {"name": isolated(subject(names[taker])), "card": bids[taker]}
    return gettext(english.round_sentence(resolved, is_last=is_last, you=you)) % values


def _joined(items: Sequence[object], ending: str) -> str:
    *most, last = items
    return ending % {"most": commas(most), "last": last} if most else str(last)
