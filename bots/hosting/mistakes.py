"""What went wrong in a source, where, and what a beginner can do about it."""

import re
from typing import NamedTuple

from bots.hosting import limits
from matches.game.words import gettext_noop, listing

# A database takes neither a null nor half of a surrogate pair.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
MODULES = (
    *("random", "math", "statistics", "collections", "itertools", "functools", "bisect"),
    *("copy", "json", "re", "typing", "dataclasses"),
)
CODE = re.compile("`([^`]+)`")

# The first pattern that is found gives the advice. The line at fault follows the error, after \n.
# Code is between backticks, which a translation keeps.
ADVICE = {
    # What the interpreter lacks
    r"support yield": gettext_noop("There is no `yield` here. Build a list, and return that."),
    r"support the 'del'": gettext_noop(
        "There is no `del` here. Write `cards.remove(card)`, or `counts.pop(key)`."
    ),
    r"method decorators": gettext_noop("Write a plain method, or a function outside the class."),
    r"support subclassing": gettext_noop(
        "A class can build only on a class of your own here. Raise `ValueError`, and keep a "
        "`list` or a `dict` inside your class."
    ),
    r"named 'heapq'": gettext_noop("Use `min()`, `max()` or `sorted()` in place of `heapq`."),
    r"named 'operator'": gettext_noop(
        "Use a `lambda` in place of `operator`, as in `key=lambda pair: pair[1]`."
    ),
    r"named 'enum'": gettext_noop("Use plain constants in place of `enum`, as in `HIGH = 1`."),
    r"named 'fractions'": gettext_noop(
        "Use ordinary numbers in place of `fractions`, as in `1 / 3`."
    ),
    r"named '(numpy|scipy|pandas|torch)": gettext_noop(
        "Use lists here, with `math`, `random` and `statistics`."
    ),
    r"named '(logging|pprint)'": gettext_noop(
        "Use `print()`. What it prints is shown after a test."
    ),
    r"named '(argparse|urllib|http|requests|socket)": gettext_noop(
        "A bot needs no connection here. Keep `choose` and what it needs, and delete the rest."
    ),
    r"name 'OrderedDict'": gettext_noop("Use a plain `dict`, which keeps its order too."),
    r"(name|attribute) 'solve'": gettext_noop(
        "The solution is only in the kit, on your own computer."
    ),
    r"ImportError": gettext_noop(
        "Check the spelling. If that is right, this interpreter does not have it."
    ),
    r"'<' not supported between instances of '[A-Z]": gettext_noop(
        "Give `sorted()`, `min()` or `max()` a `key=`."
    ),
    r"ModuleNotFoundError": gettext_noop("Check the spelling. A bot here can import %(modules)s."),
    r"'list' object is not an iterator": gettext_noop(
        "Write `next(iter(...))` here, or make a list and take `[0]`."
    ),
    r"name 'input' is not": gettext_noop(
        "Nobody is there to type. Read what you need from `state`."
    ),
    r"name '(exit|quit)' is not|attribute 'exit'": gettext_noop("To finish, return a card."),
    r"name '(callable|globals|vars|dir)' is not": gettext_noop(
        "This interpreter lacks that function. Use the name itself."
    ),
    r"PermissionError|not supported in this environment": gettext_noop(
        "A bot has no files and no settings here. Put what it needs in the code."
    ),
    r"NotImplementedError": gettext_noop(
        "This interpreter lacks that. Plain functions, lists and dicts work."
    ),
    # Its limits
    r"took more than": gettext_noop("Look for a loop that never ends, or do less work."),
    r"printed more than": gettext_noop("Print less, or not inside a loop."),
    r"used more than|keeps more than": gettext_noop(
        "Look for a list or a number that grows without end."
    ),
    r"RecursionError": gettext_noop(
        "A function keeps calling itself. Give it a case in which it stops."
    ),
    # What tablets and web pages put in
    r"invalid character '[‘’“”]'": gettext_noop(
        "That is a curly quote. Type a straight one: `\"` or `'`."
    ),
    r"invalid character '[×÷−–—]'": gettext_noop(
        "Python writes `*` to multiply, `/` to divide and `-` to subtract."
    ),
    r"SyntaxError.*\n```": gettext_noop("Delete this line. The marks came with pasting."),
    r"invalid (non-printable )?character": gettext_noop(
        "Python does not know that character. Type the line again, with an English keyboard."
    ),
    # Python's grammar
    r"SyntaxError.*\nelse +[^ :]": gettext_noop(
        "To test something else, write `elif`. Nothing follows `else` but `:`"
    ),
    r"SyntaxError: invalid syntax\n(else:|elif .*:$)": gettext_noop(
        "Start this line exactly under its `if`. The lines between them need more spaces."
    ),
    r"SyntaxError.*\n(If|Elif|Else|Def|For|While|Return|Import|[A-Z]{2,6})\b": gettext_noop(
        "Python’s own words are in small letters: `if`, `else`, `def`, `for`, `while`, `return` "
        "and `import`."
    ),
    r"SyntaxError.*\n.*(&&|\|\||![^=])": gettext_noop(
        "Python writes `and`, `or` and `not` as words."
    ),
    r"SyntaxError.*\n.*=[<>]": gettext_noop("The `=` comes last: write `>=` or `<=`."),
    r"SyntaxError.*\n//": gettext_noop("A comment starts with `#`."),
    r"expected ':'": gettext_noop(
        "A line that starts with `def`, `if`, `elif`, `else`, `for` or `while` ends with a colon."
    ),
    r"expected an indented block": gettext_noop(
        "The lines after a colon start with four more spaces."
    ),
    r"IndentationError|TabError": gettext_noop(
        "Line this up with the lines around it. Each level is 4 spaces."
    ),
    r"'return' outside": gettext_noop(
        "Start this line with four spaces, so that it is inside `choose`."
    ),
    r"never closed|unmatched|does not match opening": gettext_noop(
        "Each `(`, `[` and `{` needs its own `)`, `]` or `}`."
    ),
    r"unterminated": gettext_noop("Text needs the same quote at both ends."),
    r"'==' .*instead of '='": gettext_noop(
        "To compare two things, write `==`. One `=` gives a name a value."
    ),
    r"SyntaxError": gettext_noop(
        "Python cannot read this line. Check its spelling, commas and brackets."
    ),
    # As it runs
    r"no function called choose|one argument": gettext_noop(
        "A bot needs this line: `def choose(state):`"
    ),
    r"returned None": gettext_noop("`choose` must always end in `return`, with a card after it."),
    r"which is no card": gettext_noop(
        'Return one number from `state["you"]["hand"]`, such as its `max()`.'
    ),
    r"returned (?!([1-9]|1[01]),).*, but its hand is": gettext_noop(
        'Cards go from 1 to 11. Choose from `state["you"]["hand"]`.'
    ),
    r"but its hand is": gettext_noop(
        'Each card is played once. Choose from `state["you"]["hand"]`.'
    ),
    r"variable '(max|min|sum|len|abs|list|round|random|sorted)'|"
    r"'int' object is not callable": gettext_noop(
        "If you have given a variable the name of a function, such as `max`, choose another name."
    ),
    r"UnboundLocalError": gettext_noop(
        "Give the variable a value on every way to this line. To change a variable from outside "
        "the function, start the function with `global` and its name."
    ),
    r"name '(random|math|statistics)' is not": gettext_noop(
        "Import it on the first line, as in `import random`."
    ),
    r"NameError: name '(\w+)'.*\n.*state.*\[\1\]": gettext_noop(
        'A key needs quotes, as in `state["stake"]`.'
    ),
    r"NameError": gettext_noop(
        "Check the spelling and the capitals, and that the name has a value before this line."
    ),
    r"'dict' object has no attribute": gettext_noop(
        'Read `state` with square brackets, as in `state["stake"]`.'
    ),
    r"KeyError: '?(hand|cards)": gettext_noop('Your cards are in `state["you"]["hand"]`.'),
    r"KeyError: '?score": gettext_noop(
        'Your points are in `state["seats"][state["you"]["seat"]]["score"]`.'
    ),
    r"KeyError": gettext_noop(
        "There is no such key. Check its spelling, and where it is in `state`."
    ),
    r"IndexError|empty": gettext_noop(
        'The list is shorter than that. Your hand shrinks each round, `state["rounds"]` starts '
        "empty, and the first position is 0."
    ),
    r"ZeroDivisionError": gettext_noop(
        "It divided by zero. A stake can be 0, and round 1 has no past rounds."
    ),
    r"'list' object has no attribute '(max|min|len|length|sum)'": gettext_noop(
        "Write it like this: `max(hand)`."
    ),
    r"(function|method)' object is not subscriptable": gettext_noop(
        "A call has round brackets: `max(hand)`."
    ),
    r"'(list|dict)' object is not callable": gettext_noop(
        "To look inside it, use square brackets: `hand[0]`."
    ),
    r"indices must be integers.*float": gettext_noop(
        "A position in a list is a whole number. Divide with `//` to get one."
    ),
    r"TypeError|AttributeError": gettext_noop(
        "A value is not of the kind that you expect. Use `print()` to see it."
    ),
    r"": gettext_noop("Use `print()` to see the values on this line, and test again."),
}


class Mistake(NamedTuple):
    error: str
    line: int | None = None
    quoted: str = ""
    """The text of that line."""

    @property
    def is_a_timeout(self) -> bool:
        return self.error.startswith(("It took more", "It printed more"))

    @property
    def marked_advice(self) -> str:
        """As it stands in `ADVICE`, for a page to translate."""
        both = f"{self.error}\n{self.quoted}"
        return next(advice for pattern, advice in ADVICE.items() if re.search(pattern, both))

    @property
    def advice(self) -> str:
        return CODE.sub(r"\1", self.marked_advice) % {"modules": listing(MODULES)}

    @property
    def message(self) -> str:
        return f"{self.error.removesuffix('.')}{'' if self.error[-1] == '?' else '.'} {self.advice}"


class Failed(Exception):
    """A source did not load, or a move gave no card."""

    def __init__(self, error: str, source: str = "", line: int | None = None) -> None:
        super().__init__(error)
        quoted = "".join(source.split("\n")[line - 1 : line]) if line else ""
        self.mistake = Mistake(_brief(error), line, _brief(quoted.strip()))


def _brief(text: str) -> str:
    return " ".join(storable(text[: limits.MESSAGE_CHARACTERS]).split())


def storable(text: str) -> str:
    return UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", text)
