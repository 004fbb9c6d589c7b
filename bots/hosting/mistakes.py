"""What went wrong in a source, where, and what a beginner can do about it."""

import re
from typing import NamedTuple

from bots.hosting import limits

# A database takes neither a null nor half of a surrogate pair.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
MODULES = (
    "random, math, statistics, collections, itertools, functools, bisect, copy, json, re, typing "
    "and dataclasses"
)

# The first pattern that is found gives the advice. The line at fault follows the error, after \n.
ADVICE = {
    # What the interpreter lacks
    r"support yield": "There is no yield here. Build a list, and return that.",
    r"support the 'del'": "There is no del here. Write cards.remove(card), or counts.pop(key).",
    r"method decorators": "Write a plain method, or a function outside the class.",
    r"support subclassing": (
        "A class can build only on a class of your own here. Raise ValueError, and keep a list or "
        "a dict inside your class."
    ),
    r"named 'heapq'": "Use min(), max() or sorted() in place of heapq.",
    r"named 'operator'": "Use a lambda in place of operator, as in key=lambda pair: pair[1].",
    r"named 'enum'": "Use plain constants in place of enum, as in HIGH = 1.",
    r"named 'fractions'": "Use ordinary numbers in place of fractions, as in 1 / 3.",
    r"named '(numpy|scipy|pandas|torch)": "Use lists here, with math, random and statistics.",
    r"named '(logging|pprint)'": "Use print(). What it prints is shown after a test.",
    r"named '(argparse|urllib|http|requests|socket)": (
        "The server does the talking for you. Keep choose and what it needs, and delete the rest."
    ),
    r"name 'OrderedDict'": "Use a plain dict, which keeps its order too.",
    r"name 'solve'": "The solution is only in the kit, on your own computer.",
    r"ImportError": "Check the spelling. If that is right, this interpreter lacks it: do without.",
    r"'<' not supported between instances of '[A-Z]": "Give sorted(), min() or max() a key=.",
    r"ModuleNotFoundError": f"Check the spelling. A bot here can import {MODULES}.",
    r"'list' object is not an iterator": "Write next(iter(...)) here, or make a list and take [0].",
    r"name 'input' is not": "Nobody is there to type. Read what you need from state.",
    r"name '(exit|quit)' is not|attribute 'exit'": "To finish, return a card.",
    r"name '(callable|globals|vars|dir)' is not": "This interpreter lacks it. Use the name itself.",
    r"PermissionError|not supported in this environment": (
        "A bot has no files and no settings here. Put what it needs in the code."
    ),
    r"NotImplementedError": "This interpreter lacks that. Plain functions, lists and dicts work.",
    # Its limits
    r"took more than": "Look for a loop that never ends, or do less work.",
    r"printed more than": "Print less, or not inside a loop.",
    r"used more than|keeps more than": "Look for a list or a number that grows without end.",
    r"RecursionError": "A function keeps calling itself. Give it a case in which it stops.",
    # What tablets and web pages put in
    r"invalid character '[‘’“”]'": "That is a curly quote. Type a straight one: \" or '.",
    r"invalid character '[×÷−–—]'": "Python writes * to multiply, / to divide and - to subtract.",
    r"SyntaxError.*\n```": "Delete this line. The marks came with pasting.",
    r"invalid (non-printable )?character": (
        "That character came with pasting, or from the keyboard’s corrections. Type the line again."
    ),
    # Python's grammar
    r"SyntaxError.*\nelse +[^ :]": "To test something else, write elif. Nothing follows else but :",
    r"SyntaxError: invalid syntax\n(else:|elif .*:$)": (
        "Start this line exactly under its if, with no line between them that starts there."
    ),
    r"SyntaxError.*\n(If|Elif|Else|Def|For|While|Return|Import|[A-Z]{2,6})\b": (
        "Python’s own words are in small letters: if, else, def, for, while, return and import."
    ),
    r"SyntaxError.*\n.*(&&|\|\||![^=])": "Python writes and, or and not as words.",
    r"SyntaxError.*\n.*=[<>]": "The = comes last: write >= or <=.",
    r"SyntaxError.*\n//": "A comment starts with #.",
    r"expected ':'": "A line that starts with def, if, elif, else, for or while ends with a colon.",
    r"expected an indented block": "The lines after a colon start with four more spaces.",
    r"IndentationError|TabError": "Line this up with the lines around it. Each level is 4 spaces.",
    r"'return' outside": "Start this line with four spaces, so that it is inside choose.",
    r"never closed|unmatched|does not match opening": "Each (, [ and { needs its own ), ] or }.",
    r"unterminated": "Text needs the same quote at both ends.",
    r"'==' .*instead of '='": "To compare two things, write ==. One = gives a name a value.",
    r"SyntaxError": "Python cannot read this line. Check its spelling, commas and brackets.",
    # As it runs
    r"no function called choose|one argument": "A bot needs this line: def choose(state):",
    r"returned None": "Every way through choose must end in return, with a card after it.",
    r"which is no card": 'Return one number from state["you"]["hand"], such as its max().',
    r"but its hand is": 'Each card is played once. Choose from state["you"]["hand"].',
    r"variable '(max|min|sum|len|abs|list|round|random|sorted)'|'int' object is not callable": (
        "If you have given a variable the name of a function, such as max, choose another name."
    ),
    r"UnboundLocalError": (
        "Give it a value on every way to this line. To change a variable from outside the "
        "function, start the function with global and its name."
    ),
    r"name '(random|math|statistics)' is not": "Import it on the first line, as in import random.",
    r"NameError: name '(\w+)'.*\n.*state.*\[\1\]": 'A key needs quotes, as in state["stake"].',
    r"NameError": "Check the spelling and the capitals, and that it has a value before this line.",
    r"'dict' object has no attribute": 'Read state with square brackets, as in state["stake"].',
    r"KeyError: '?(hand|cards)": 'Your cards are in state["you"]["hand"].',
    r"KeyError: '?score": 'Your points are in state["seats"][state["you"]["seat"]]["score"].',
    r"KeyError": "There is no such key. Check its spelling, and where it lies in state.",
    r"IndexError|empty": (
        'The list is shorter than that. Your hand shrinks each round, state["rounds"] starts '
        "empty, and the first place is 0."
    ),
    r"ZeroDivisionError": "It divided by zero. A stake can be 0, and round 1 has no past rounds.",
    r"'list' object has no attribute '(max|min|len|length|sum)'": "Write it so: max(hand).",
    r"(function|method)' object is not subscriptable": "A call has round brackets: max(hand).",
    r"'(list|dict)' object is not callable": "To look inside it, use square brackets: hand[0].",
    r"indices must be integers.*float": "A place is a whole number. Divide with // to get one.",
    r"TypeError|AttributeError": "A value is not of the kind that you expect. print() it to see.",
    r"": "print() the values on this line, and test again.",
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
    def advice(self) -> str:
        both = f"{self.error}\n{self.quoted}"
        return next(advice for pattern, advice in ADVICE.items() if re.search(pattern, both))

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
