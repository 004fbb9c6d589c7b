import sys
from zipfile import ZipFile

import pytest

from bots.league.command import directing
from bots.league.submissions import find_entrants, with_yardsticks

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux confines a bot in full")

LOWEST = "def choose(state):\n    return state['you']['hand'][0]\n"
HIGHEST = "def choose(state):\n    return state['you']['hand'][-1]\n"


def bot(*lines, first=""):
    """It runs these lines at each move, then plays its lowest card."""
    body = "".join(f"    {line}\n" for line in lines)
    imports = "import os, random, sys, time"
    return f"{imports}\n{first}\ndef choose(state):\n{body}    return state['you']['hand'][0]\n"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(path, files):
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def unmarked_zip(path, name, content=LOWEST, others=()):
    """One file's name is these bytes, and the zip does not say how they are encoded."""
    blank = "x" * len(name)
    packed = zipped(path, {blank: content, **dict(others)}).read_bytes()
    path.write_bytes(packed.replace(blank.encode(), name))
    return path


def outline(found):
    """Each entrant's bot, or why it has none."""
    return {name: each.file or each.problem for name, each in found.items()}


def against_random(path, terms, scratch):
    """The season in which each bot there meets only `random`."""
    entrants = with_yardsticks(find_entrants(path, scratch).entrants, ["random"], [], scratch)
    with directing(entrants, terms, [path], scratch) as director:
        director.play((name, "random") for name in director.season.sides if name != "random")
    return director.season
