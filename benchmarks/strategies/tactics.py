"""Small judgements that several opponents share."""

from matches.game.state import SeatState, State


def both_seats(state: State) -> tuple[SeatState, SeatState]:
    """Its own, then its rival's."""
    assert state["you"] is not None
    seat = state["you"]["seat"]
    return state["seats"][seat], state["seats"][1 - seat]


def place_by_size(state: State, stake: int) -> int:
    """How many of the prizes to come are smaller than the stake."""
    return sum(abs(prize) < abs(stake) for prize in state["prizes_left"])


def top_or_concede(hand: list[int], bid: float) -> int:
    return next((card for card in hand if card > bid), hand[0])
