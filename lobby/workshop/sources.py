"""Checking and testing a source, in processes that give way to every live table."""

import os
import secrets
from functools import partial
from typing import Any

from django.conf import settings
from django.utils.translation import gettext_lazy

from bots.hosting import interpreter
from bots.hosting.limits import SOURCE_CHARACTERS
from bots.hosting.trial import Trial
from bots.league.grading import GradedBid, graded_bids
from lobby.workshop.refusals import BadSource, HostingOff, NoInterpreter
from lobby.workshop.sharing import Asker, FairPool, Run
from matches.game.rules import ROUNDS, Game
from matches.runtime import limits

GAMES = 100
RUNS = limits.Rate("tests", 600, 60, gettext_lazy("Too many tests from your address."))

_pool = FairPool(min(4, os.cpu_count() or 1), niceness=10)


def require_hosting() -> None:
    if not settings.HOSTING:
        raise NoInterpreter if settings.LACKS_INTERPRETER else HostingOff


def tidy(source: str) -> str:
    """As Python reads a file: with no byte-order mark, and one kind of line ending."""
    source = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if len(source) > SOURCE_CHARACTERS:
        raise ValueError(f"must be at most {SOURCE_CHARACTERS:,} characters, not {len(source):,}")
    return source


async def check(source: str, asker: Asker) -> None:
    """Refuses a source that does not load."""
    with _pool.request(asker) as run:
        await _check(source, asker, run)


async def _check(source: str, asker: Asker, run: Run[Any]) -> None:
    require_hosting()
    await limits.aspend(RUNS, asker.network)
    if mistake := await run(partial(interpreter.check, source)):
        raise BadSource(mistake)


async def try_out(
    source: str, asker: Asker, against: str, games: int = GAMES, seed: int | None = None
) -> Trial:
    trial = Trial(source, against, games, secrets.randbits(64) if seed is None else seed)
    with _pool.request(asker) as run:
        await _check(source, asker, run)
        while not trial.is_over:
            trial = await run(trial.play_a_batch)
    return trial


async def check_that_it_plays(source: str, asker: Asker) -> None:
    """Refuses one that plays no card of its own, before it takes a working version's place."""
    trial = await try_out(source, asker, "random", games=1)
    if trial.first_fault and trial.record.faults == ROUNDS:
        raise BadSource(trial.first_fault)


async def grade(game: Game, seat: int, asker: Asker) -> list[GradedBid]:
    await limits.aspend(RUNS, asker.network)
    with _pool.request(asker) as run:
        bids: list[GradedBid] = await run(partial(graded_bids, game, seat))
    return bids
