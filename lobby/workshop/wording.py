"""What the kit says in English, and reports keep so, in the reader's language."""

import re

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext, gettext_lazy

from bots.hosting.mistakes import CODE, MODULES, Mistake
from bots.league.records import LEAST_STAKE, MOST_STAKE
from matches.display.words import listing, signed

# The errors that `bots.hosting.interpreter` words itself. Any other is Python's.
OWN_ERRORS = {
    r"There is no function called choose\.": gettext_lazy("There is no function called `choose`."),
    r"choose must be a plain function of one argument\.": gettext_lazy(
        "`choose` must be a plain function of one argument."
    ),
    r"choose returned (?P<answer>.*), which is no card\.": gettext_lazy(
        "`choose` returned `%(answer)s`, which is no card."
    ),
    r"choose returned (?P<answer>.*), but its hand is (?P<hand>.*)\.": gettext_lazy(
        "`choose` returned `%(answer)s`, but its hand is `%(hand)s`."
    ),
    r"It took more than (?P<seconds>\S+) s\.": gettext_lazy("It took more than %(seconds)s s."),
    r"It printed more than \S+ bytes at once\.": gettext_lazy("It printed too much at once."),
    r"It used more than (?P<size>\d+) MiB of memory\.": gettext_lazy(
        "It used more than %(size)s MiB of memory."
    ),
    r"It keeps more than (?P<size>\d+) KiB between moves\.": gettext_lazy(
        "It keeps more than %(size)s KiB between moves."
    ),
}


def advice(mistake: Mistake) -> SafeString:
    return _with_code(gettext(mistake.marked_advice), modules=listing(MODULES))


def own_error(mistake: Mistake) -> SafeString | None:
    for pattern, sentence in OWN_ERRORS.items():
        if found := re.fullmatch(pattern, mistake.error):
            return _with_code(str(sentence), **found.groupdict())
    return None


def stake_label(stake: int) -> str:
    """Of a `StakeRow`."""
    if stake == LEAST_STAKE:
        return gettext("%(stake)s or less") % {"stake": signed(stake)}
    if stake == MOST_STAKE:
        return gettext("%(stake)s or more") % {"stake": signed(stake)}
    return signed(stake)


def _with_code(sentence: str, **values: str) -> SafeString:
    html = CODE.sub(r"<code>\1</code>", escape(sentence))
    return mark_safe(html % {name: escape(value) for name, value in values.items()})
