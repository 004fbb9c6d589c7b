"""What a bid did and what another would have done. It is arithmetic, and not advice."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from matches.display.pieces import Bid, Player
from matches.game.rules import Game, Round, find_taker
from replay.display import ReplaySlide


class Hindsight(NamedTuple):
    cheapest: int | None
    """The lowest card in hand that takes the Lantern or leaves the Storm to another seat."""
    lost: int
    """Points lost to a collision."""
    tie: int | None = None
    """The lowest card in hand that cancels every bid, so that nobody takes the stake."""


def look_back(games: Sequence[Game], seat: int) -> list[Hindsight]:
    """For each resolved round. `games` holds the match at the deal and after each round."""
    rounds = games[-1].rounds
    hands = (before.hands[seat] for before in games[:-1])
    facts = []
    for resolved, hand, lost in zip(rounds, hands, losses(rounds, seat), strict=True):
        cheapest = cheapest_card(resolved, hand, seat)
        # A tie was then the best to be had, since it kept the stake from the others too.
        is_no_loss = resolved.taker is None and cheapest is None
        tie = tying_card(resolved, hand, seat)
        facts.append(Hindsight(cheapest, 0 if is_no_loss else lost, tie))
    return facts


def cheapest_card(resolved: Round, hand: Sequence[int], seat: int) -> int | None:
    def works(card: int) -> bool:
        taker = _taker_with(card, resolved, seat)
        return taker == seat if resolved.stake >= 0 else taker not in (seat, None)

    return min(filter(works, hand), default=None)


def tying_card(resolved: Round, hand: Sequence[int], seat: int) -> int | None:
    return min((card for card in hand if _taker_with(card, resolved, seat) is None), default=None)


def _taker_with(card: int, resolved: Round, seat: int) -> int | None:
    """Who takes the stake if the seat plays this card, and the others bid as they did."""
    return find_taker(resolved.stake, (*resolved.bids[:seat], card, *resolved.bids[seat + 1 :]))


def losses(rounds: Sequence[Round], seat: int) -> Iterator[int]:
    """What collisions cost in each round.

    That is a Lantern for which the seat's bid was the highest, but cancelled; or a Storm that fell
    to it because the bids below cancelled. Points that ride on in the pot are counted once, and
    not at all if the seat takes that pot.
    """
    counted = 0
    for index, resolved in enumerate(rounds):
        bid, lost = resolved.bids[seat], 0
        taker = next((later.taker for later in rounds[index:] if later.taker is not None), None)
        if resolved.stake > 0 and bid == max(resolved.bids) and taker != seat:
            lost = max(0, resolved.stake - counted)
        elif resolved.stake < 0 and resolved.taker == seat and bid != min(resolved.bids):
            lost = -resolved.stake
        counted = counted + lost if resolved.taker is None else 0
        yield lost


class ReviewedBid(NamedTuple):
    slide: ReplaySlide
    bid: Bid
    hindsight: Hindsight

    @property
    def cheapest_cancels(self) -> bool:
        """Whether the cheapest card does its work by equalling another seat's bid."""
        others = [bid.card for bid in self.slide.reveal.bids if bid is not self.bid]
        return self.hindsight.cheapest in others


class SeatReview(NamedTuple):
    player: Player
    bids: Sequence[ReviewedBid]

    @property
    def lost(self) -> int:
        return sum(each.hindsight.lost for each in self.bids)
