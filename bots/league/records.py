"""What is kept of an entrant's games. None of it grows with their number."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from matches.game.rules import PRIZES, ROUNDS, Game
from matches.game.state import State
from matches.game.words import signed

# A pot can carry a stake beyond any prize. Those are few, and share a row at either end.
LEAST_STAKE, MOST_STAKE = PRIZES[0] - 1, PRIZES[-1] + 1

EXAMPLES = 3
MOST_BLOCKS = 100
"""Decks are scored in this many runs at most, from whose spread the intervals come."""


class Fault(NamedTuple):
    what: str
    """It follows the bot's name: "raised KeyError: 3"."""
    traceback: str
    state: State

    @property
    def kind(self) -> tuple[str, str]:
        """Faults of one kind differ only in their numbers."""
        return "".join(filter(str.isalpha, self.what)), self.traceback


class LostGame(NamedTuple):
    seat: int
    game: Game


class StakeRow(NamedTuple):
    stake: int
    """`LEAST_STAKE` and `MOST_STAKE` also stand for all that lie beyond them."""
    rounds: int
    own_card: float
    other_card: float
    took: float
    tied: float
    net: float
    """Points a game that it gained on its opponents at this stake."""

    @property
    def label(self) -> str:
        beyond = {LEAST_STAKE: " or less", MOST_STAKE: " or more"}
        return signed(self.stake) + beyond.get(self.stake, "")


@dataclass
class Performance:
    won: int = 0
    drawn: int = 0
    lost: int = 0
    faults: int = 0
    """The moves that a random card replaced."""
    first_faults: list[Fault] = field(default_factory=list)
    given_up: int = 0
    """The legs in which it stopped being asked."""
    has_hung: bool = False
    load_error: str = ""
    slowest_ms: float = 0
    lost_games: list[LostGame] = field(default_factory=list)
    block_games: Counter[int] = field(default_factory=Counter)
    block_halves: Counter[int] = field(default_factory=Counter)
    """Two for a win and one for a draw."""
    block_given_away: dict[int, float] = field(default_factory=lambda: defaultdict(float))
    """The winning chance that its bids cost, where the games are graded."""
    printed: str = ""
    by_stake: Counter[tuple[int, str]] = field(default_factory=Counter)

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def score(self) -> float:
        return (self.won + self.drawn / 2) / self.games

    @property
    def random_share(self) -> float:
        return self.faults / (self.games * ROUNDS)

    def stakes(self) -> list[StakeRow]:
        sums: dict[int, Counter[str]] = defaultdict(Counter)
        for (stake, what), amount in self.by_stake.items():
            row = sums[min(max(stake, LEAST_STAKE), MOST_STAKE)]
            row[what] += amount
            row["net"] += stake * amount * ((what == "took") - (what == "left"))
        rows = []
        for stake, row in sorted(sums.items()):
            rounds = row["took"] + row["left"] + row["tied"]
            means = (row[what] / rounds for what in ("own_cards", "other_cards", "took", "tied"))
            rows.append(StakeRow._make([stake, rounds, *means, row["net"] / self.games]))
        return rows

    def note(self, fault: Fault) -> None:
        known = self.first_faults
        if len(known) < EXAMPLES and all(fault.kind != other.kind for other in known):
            known.append(fault)

    def count(self, game: Game, seat: int, block: int) -> None:
        lead = game.scores[seat] - game.scores[1 - seat]
        self.won += lead > 0
        self.drawn += lead == 0
        self.lost += lead < 0
        self.block_games[block] += 1
        self.block_halves[block] += (lead > 0) + (lead >= 0)
        if lead < 0 and len(self.lost_games) < EXAMPLES:
            self.lost_games.append(LostGame(seat, game))
        by_stake = self.by_stake
        for _, _, stake, bids, auto, taker in game.rounds:
            self.faults += seat in auto
            by_stake[stake, "tied" if taker is None else "took" if taker == seat else "left"] += 1
            by_stake[stake, "own_cards"] += bids[seat]
            by_stake[stake, "other_cards"] += bids[1 - seat]

    def add(self, other: "Performance") -> None:
        self.won += other.won
        self.drawn += other.drawn
        self.lost += other.lost
        self.faults += other.faults
        self.given_up += other.given_up
        self.slowest_ms = max(self.slowest_ms, other.slowest_ms)
        self.lost_games = (self.lost_games + other.lost_games)[:EXAMPLES]
        self.block_games.update(other.block_games)
        self.block_halves.update(other.block_halves)
        self.by_stake.update(other.by_stake)
        self.printed = self.printed or other.printed
        for block, cost in other.block_given_away.items():
            self.block_given_away[block] += cost
        for fault in other.first_faults:
            self.note(fault)


def block_of(deck: int, decks: int) -> int:
    return deck * min(decks, MOST_BLOCKS) // decks
