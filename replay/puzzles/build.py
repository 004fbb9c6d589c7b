"""Find every day's puzzles again, and rewrite the book that ships.

They depend on the date alone. If it is stopped, it goes on from the last whole day.
"""

import argparse
import gzip
import json
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from itertools import islice
from pathlib import Path
from random import Random

from tqdm import tqdm

from matches.game.arrays import Floats
from matches.game.playback import view_of
from matches.game.rules import ROUNDS, Game, shuffled_deck
from matches.game.solution import matrix
from matches.game.solution.answers import position_of, worth_of
from matches.game.solution.induction import layers_below
from matches.game.solution.positions import DEAL, Positions
from matches.game.strategies.fixed import nearest
from matches.game.strategies.house import worth
from replay.puzzles import daily
from replay.puzzles.daily import LEVELS, SEAT, Level, Puzzle, StoredPuzzle, obvious_card
from replay.review.exact import grade_of

LARGEST_POT = 4
LONGEST_LEAD = 9
SPREAD = 2.5
"""How far the bids that lead up to a puzzle stray from the stake's worth, in cards."""
MARGIN = 0.002
"""Far more than rounding, so that the quick look never turns down a position that suits."""

Worth = Callable[[Positions], Floats]


def find_puzzle(day: date, number: int, look_up: Worth = worth_of) -> Puzzle:
    """It plays plausible matches until one has a position that suits."""
    level = LEVELS[number - 1]
    games = _plausible_games(level, Random(f"{day} {number}"))
    likely = (game for game in games if _is_close(game) and _may_suit(game, level, look_up))
    puzzles = (Puzzle(game, grade_of(game, SEAT)) for game in likely)
    return next(puzzle for puzzle in puzzles if suits(puzzle, level))


def _plausible_games(level: Level, rng: Random) -> Iterator[Game]:
    while True:
        game = Game.deal(2, shuffled_deck(rng))
        for _ in range(ROUNDS - level.cards):
            aims = (rng.gauss(worth(game.stake), SPREAD) for _ in game.hands)
            game = game.play_round(list(map(nearest, map(list, game.hands), aims)))
        yield game


def _is_close(game: Game) -> bool:
    """A swollen pot or a long lead makes a dull puzzle."""
    lead = game.scores[0] - game.scores[1]
    return abs(game.pot) <= LARGEST_POT and abs(lead) <= LONGEST_LEAD and len(set(game.hands)) > 1


def _may_suit(game: Game, level: Level, look_up: Worth) -> bool:
    """A quick look. No card is clearly wrong that a perfect mix bids, or that no reply hurts."""
    results = (look_up(position_of(view_of(game, SEAT)).after_each_pair_of_bids()) + 1) / 2
    (value,), (mix,) = matrix.solve(results[None])
    is_right = (mix > MARGIN) | (value - results.min(axis=1) < level.clear_cost - MARGIN)
    is_obvious = is_right[game.hands[SEAT].index(obvious_card(game))]
    return bool(is_right.sum() <= level.cards // 2 and is_obvious <= level.is_obvious)


def suits(puzzle: Puzzle, level: Level) -> bool:
    options = puzzle.options
    right = options.good
    return (
        len(right) <= level.cards // 2
        and all(options.mix[card] for card in right)
        and all(card in right or options.cost(card) >= level.clear_cost for card in options.hand)
        and (puzzle.obvious_card in right) == level.is_obvious
    )


def line_for(day: date, look_up: Worth = worth_of) -> str:
    puzzles = (find_puzzle(day, number, look_up) for number in daily.NUMBERS)
    stored = [
        StoredPuzzle(deck=[*game.deck], bids=[[*each.bids] for each in game.rounds], grade=grade)
        for game, grade, _ in puzzles
    ]
    return json.dumps(stored, separators=(",", ":")) + "\n"


def write_book(file: Path, days: int, make_line: Callable[[date], str]) -> None:
    """The file is replaced only once the new one is whole."""
    unfinished = file.with_suffix(".part")
    with unfinished.open("a+b") as lines:
        lines.seek(0)
        written = lines.read()
        lines.truncate(written.rfind(b"\n") + 1)
        done = written.count(b"\n")
        for number in tqdm(range(done, days), initial=done, total=days, unit=" days"):
            lines.write(make_line(daily.FIRST_DAY + timedelta(number)).encode())
            lines.flush()
    packed = file.with_suffix(".new")
    packed.write_bytes(gzip.compress(unfinished.read_bytes(), mtime=0))
    packed.replace(file)
    unfinished.unlink()


def _every_late_position() -> Worth:
    """Valuing them all at once takes a minute, and saves an hour."""
    layers = list(islice(layers_below(DEAL), max(level.cards for level in LEVELS)))
    return lambda positions: layers[positions.cards].look_up(positions)


def main() -> None:
    parser = argparse.ArgumentParser("python -m replay.puzzles.build", description=__doc__)
    parser.add_argument("--out", type=Path, default=daily.BOOK, help="the file to write")
    out = parser.parse_args().out
    if not out.parent.is_dir():
        parser.error(f"there is no folder {out.parent}")
    look_up = _every_late_position()
    write_book(out, daily.DAYS, lambda day: line_for(day, look_up))
    print(f"Wrote {out}: {out.stat().st_size / 1e6:.1f} MB.")


if __name__ == "__main__":
    main()
