"""Offline games between strategies, on the same rules and secrecy filter as a live table."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from matches.game.faults import Fault, StrategyFailed, ask_for_card, tell_result
from matches.game.rules import Game, shuffled_deck
from matches.game.secrecy import own_state, state_for
from matches.game.state import State
from matches.game.table import Player, Table, offline_table

IS_KIT = True

OnFinish = Callable[[State], object]


class Contestant(NamedTuple):
    player: Player
    choose: Callable[[State, Random], object]
    on_finish: OnFinish | None = None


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
    """The first fault stops it."""
    players = tuple(contestant.player for contestant in seated)

    def bids_in(game: Game) -> Iterator[int]:
        table = offline_table(game, players)
        public = state_for(table, None)
        for seat, contestant in enumerate(seated):
            # Building states is most of a game's cost. House bots never change theirs, so they
            # share the public part; an author's function gets a copy to do with as it likes.
            if contestant.player.kind == "bot":
                state = public.copy()
                state["you"] = own_state(table, seat)
            else:
                state = state_for(table, seat)
            try:
                yield ask_for_card(lambda state: contestant.choose(state, rng), state)  # noqa: B023
            except Fault as fault:
                raise _failure(fault, table, seat) from fault.__cause__

    game = play_through(Game.deal(len(seated), deck), bids_in, rng)
    table = offline_table(game, players)
    for seat, contestant in enumerate(seated):
        try:
            if contestant.on_finish:
                tell_result(contestant.on_finish, state_for(table, seat))
        except Fault as fault:
            raise _failure(fault, table, seat) from fault.__cause__
    return game


def play_through(game: Game, bids_in: Callable[[Game], Iterable[int | None]], rng: Random) -> Game:
    """To the end. A seat that gives no card of its hand plays a random one, as by the clock."""
    while not game.is_over:
        bids, missed = [], []
        for seat, (card, hand) in enumerate(zip(bids_in(game), game.hands, strict=True)):
            if card is None or card not in hand:
                card = rng.choice(hand)
                missed.append(seat)
            bids.append(card)
        game = game.play_round(bids, missed)
    return game


def _failure(fault: Fault, table: Table, seat: int) -> StrategyFailed:
    return StrategyFailed(fault.report(table.players[seat].name, state_for(table, seat)))
