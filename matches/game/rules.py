"""The rules of Lantern Auction.

Two to four seats each hold the cards 1 to 11. Each round turns up one of eleven prizes, and
every seat spends one card on it in secret. The stake is that prize plus the pot.

Equal bids cancel. Of the bids left, the highest takes a stake of zero or more, and the lowest
takes a negative one. With no bid left, the stake becomes the pot; a pot left after the last
round goes to nobody. The highest total wins, and seats level at the top share the win.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from random import Random
from typing import NamedTuple, Self

CARDS = tuple(range(1, 12))
PRIZES = (-3, -2, -1, 1, 2, 3, 4, 5, 6, 7, 8)
ROUNDS = len(PRIZES)
MIN_SEATS = 2
MAX_SEATS = 4


class IllegalBid(ValueError):
    """The rules do not allow this bid."""


class GameOver(IllegalBid):
    pass


class AlreadyBid(IllegalBid):
    pass


class CardNotInHand(IllegalBid):
    pass


class Round(NamedTuple):
    """A resolved round. `auto` lists the seats that the clock played."""

    number: int
    prize: int
    stake: int
    bids: tuple[int, ...]
    auto: tuple[int, ...]
    taker: int | None


def shuffled_deck(rng: Random) -> tuple[int, ...]:
    return tuple(rng.sample(PRIZES, ROUNDS))


def find_taker(stake: int, bids: Sequence[int]) -> int | None:
    """The seat that takes the stake, or None when every bid is cancelled."""
    unique = [bid for bid in bids if bids.count(bid) == 1]
    if not unique:
        return None
    return bids.index(max(unique) if stake >= 0 else min(unique))


class Game(NamedTuple):
    """A game at one moment, secrets included. `bid` returns the next moment."""

    deck: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...]
    scores: tuple[int, ...]
    sealed: tuple[int | None, ...]
    sealed_by_clock: tuple[int, ...] = ()
    pot: int = 0
    rounds: tuple[Round, ...] = ()

    @classmethod
    def deal(cls, seats: int, deck: Sequence[int]) -> Self:
        if not MIN_SEATS <= seats <= MAX_SEATS:
            raise ValueError(f"A game has {MIN_SEATS} to {MAX_SEATS} seats, not {seats}.")
        if tuple(sorted(deck)) != PRIZES:
            raise ValueError(f"A deck holds each prize once, unlike {list(deck)}.")
        return cls(tuple(deck), (CARDS,) * seats, (0,) * seats, (None,) * seats)

    @property
    def is_over(self) -> bool:
        return len(self.rounds) == ROUNDS

    @property
    def round(self) -> int:
        """The open round, counted from 1. It stays on the last one when the game is over."""
        return min(len(self.rounds) + 1, ROUNDS)

    @property
    def prize(self) -> int:
        return self.deck[len(self.rounds)]

    @property
    def stake(self) -> int:
        return self.pot + self.prize

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.is_over:
            return ()
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's standing. Level seats share the better place: 1, 1, 3."""
        return tuple(1 + sum(other > score for other in self.scores) for score in self.scores)

    def bid(self, seat: int, card: int, *, auto: bool = False) -> "Game":
        """Seal one seat's bid. The last bid of a round resolves it."""
        if self.is_over:
            raise GameOver("The game is over.")
        if self.sealed[seat] is not None:
            raise AlreadyBid(f"Seat {seat} has already bid in round {self.round}.")
        self._check_held(seat, card)
        sealed = (*self.sealed[:seat], card, *self.sealed[seat + 1 :])
        by_clock = (*self.sealed_by_clock, seat) if auto else self.sealed_by_clock
        if None in sealed:
            return self._replace(sealed=sealed, sealed_by_clock=by_clock)
        return self.play_round([bid for bid in sealed if bid is not None], by_clock)

    def play_round(self, bids: Sequence[int], auto: Sequence[int] = ()) -> "Game":
        """Resolve the open round, given every seat's bid."""
        if self.is_over:
            raise GameOver("The game is over.")
        hands = []
        for seat, (hand, card) in enumerate(zip(self.hands, bids, strict=True)):
            self._check_held(seat, card)
            spent = hand.index(card)
            hands.append(hand[:spent] + hand[spent + 1 :])
        stake = self.stake
        taker = find_taker(stake, bids)
        scores = list(self.scores)
        if taker is not None:
            scores[taker] += stake
        resolved = Round(self.round, self.prize, stake, tuple(bids), tuple(sorted(auto)), taker)
        return Game(
            deck=self.deck,
            hands=tuple(hands),
            scores=tuple(scores),
            sealed=(None,) * len(hands),
            pot=stake if taker is None else 0,
            rounds=(*self.rounds, resolved),
        )

    def play_rounds(self, rounds: Iterable[Sequence[int]]) -> "Game":
        return reduce(Game.play_round, rounds, self)

    def _check_held(self, seat: int, card: int) -> None:
        if card not in self.hands[seat]:
            raise CardNotInHand(f"Seat {seat} does not hold card {card}.")
