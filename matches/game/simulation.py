"""Offline games between strategies, on the same rules and secrecy filter as a live table."""

import json
import math
import traceback
from collections.abc import Callable, Sequence
from numbers import Real
from pathlib import Path
from random import Random
from typing import NamedTuple

from matches.game.loading import OnFinish, describe_error
from matches.game.rules import Game, shuffled_deck
from matches.game.secrecy import own_state, state_for
from matches.game.state import State
from matches.game.table import Player, Table, offline_table


class Contestant(NamedTuple):
    player: Player
    choose: Callable[[State, Random], object]
    on_finish: OnFinish | None = None


class StrategyFailed(Exception):
    """A strategy raised or played an illegal card. The message ends with the state it was given."""


class Tally(NamedTuple):
    """Counts by player. A shared win is a win for each sharer, and a sole win for none."""

    players: tuple[str, ...]
    games: int
    wins: tuple[int, ...]
    sole_wins: tuple[int, ...]

    def plus(self, other: "Tally") -> "Tally":
        return Tally(
            self.players,
            self.games + other.games,
            tuple(map(sum, zip(self.wins, other.wins, strict=True))),
            tuple(map(sum, zip(self.sole_wins, other.sole_wins, strict=True))),
        )


def interval(successes: float, trials: float) -> tuple[float, float]:
    """Wilson's 95% interval for a rate, which stays honest near 0% and 100%."""
    z = 1.96
    middle = (successes + z**2 / 2) / (trials + z**2)
    reach = z * math.sqrt(successes * (trials - successes) / trials + z**2 / 4) / (trials + z**2)
    return max(0.0, middle - reach), min(1.0, middle + reach)


def play_games(contestants: Sequence[Contestant], numbers: range, seed: int) -> Tally:
    """Play the games with these numbers. Everyone moves up a seat from one number to the next."""
    count = len(contestants)
    # Two generators, so that a seed deals the same decks whoever is playing.
    dealer, rng = (Random(f"{purpose} {seed} {numbers.start}") for purpose in ("deal", "play"))
    wins, sole_wins = [0] * count, [0] * count
    for number in numbers:
        seating = [(seat - number) % count for seat in range(count)]
        seated = [contestants[index] for index in seating]
        winners = play_game(seated, shuffled_deck(dealer), rng).winners
        for seat in winners:
            wins[seating[seat]] += 1
            sole_wins[seating[seat]] += len(winners) == 1
    names = tuple(contestant.player.name for contestant in contestants)
    return Tally(names, len(numbers), tuple(wins), tuple(sole_wins))


def play_game(seated: Sequence[Contestant], deck: Sequence[int], rng: Random) -> Game:
    players = tuple(contestant.player for contestant in seated)
    game = Game.deal(len(seated), deck)
    while not game.is_over:
        table = offline_table(game, players)
        public, bids = state_for(table, None), []
        for seat, contestant in enumerate(seated):
            # Building states is most of a game's cost. House bots never change theirs, so they
            # share the public part; an author's function gets a copy to do with as it likes.
            if contestant.player.kind == "bot":
                state = public.copy()
                state["you"] = own_state(table, seat)
            else:
                state = state_for(table, seat)
            try:
                answer = contestant.choose(state, rng)
            except (Exception, SystemExit) as error:
                what = f"raised {describe_error(error)}"
                raise _failure(table, seat, what, strategy_frames(error)) from error
            card, hand = as_card(answer), game.hands[seat]
            if card is None or card not in hand:
                what = f"played {answer!r}, but its hand is {list(hand)}.{hint_for(answer)}"
                raise _failure(table, seat, what)
            bids.append(card)
        game = game.play_round(bids)
    for seat, contestant in enumerate(seated):
        if contestant.on_finish:
            _tell_result(contestant.on_finish, offline_table(game, players), seat)
    return game


def _tell_result(on_finish: OnFinish, table: Table, seat: int) -> None:
    try:
        on_finish(state_for(table, seat))
    except (Exception, SystemExit) as error:
        what = f"raised {describe_error(error)} in on_finish"
        raise _failure(table, seat, what, strategy_frames(error)) from error


def as_card(answer: object) -> int | None:
    """Read an answer as the API would: 7, 7.0 and "7" are seven, but True and 7.5 are no card."""
    if type(answer) is int:
        return answer
    if getattr(answer, "shape", None) == () and hasattr(answer, "item"):
        answer = answer.item()  # an array or a tensor of no dimensions
    if isinstance(answer, bool) or not isinstance(answer, Real | str):
        return None
    try:
        number = float(answer)
    except (ValueError, OverflowError):
        return None
    return int(number) if number.is_integer() else None


def hint_for(answer: object) -> str:
    """What to add to the report of an illegal card, for the two commonest slips."""
    if answer is None:
        return " Is a return statement missing?"
    return " Return one number, such as 7." if as_card(answer) is None else ""


def strategy_frames(error: BaseException, outside: str = "") -> str:
    """The traceback, without this package's part of it, nor that of the file `outside`."""
    theirs = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).parent != Path(__file__).parent and frame.filename != outside
    ]
    return "".join(traceback.format_list(theirs))


def _failure(table: Table, seat: int, what: str, frames: str = "") -> StrategyFailed:
    state = state_for(table, seat)  # afresh, in case the strategy changed its copy
    return StrategyFailed(
        f"In round {state['round']}, {table.players[seat].name} {what}\n{frames}"
        f"The state it was given:\n{json.dumps(state, ensure_ascii=False)}"
    )
