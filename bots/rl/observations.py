"""A seat's state as numbers. Training and live play both use `observe`, so they cannot differ."""

from collections.abc import Callable
from typing import SupportsInt, TypedDict

import numpy as np
from numpy.typing import NDArray

from matches.game.rules import CARDS, MAX_SEATS, PRIZES, ROUNDS
from matches.game.state import SeatState, State

MOST_POINTS = sum(prize for prize in PRIZES if prize > 0)
"""Points are divided by this, which keeps every number within −1 and 1."""

PRIZE = slice(len(PRIZES))
"""The part of an observation that marks the prize just turned up."""

TABLE_SIZE = 2 * len(PRIZES) + 3
SEAT_SIZE = 2 + len(CARDS)
SIZE = TABLE_SIZE + MAX_SEATS * SEAT_SIZE


class Observation(TypedDict):
    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]
    """Action 0 is card 1, and action 10 is card 11."""


def observe(state: State) -> Observation:
    """The table, then your seat, then the seats after yours. Absent seats are zeros."""
    you, seats = state["you"], state["seats"]
    if you is None:
        raise ValueError("An observation needs a seat's state, not a spectator's.")
    numbers: list[float] = [
        *(prize == state["prize"] for prize in PRIZES),
        *(prize in state["prizes_left"] for prize in PRIZES),
        state["pot"] / MOST_POINTS,
        (state["stake"] or 0) / MOST_POINTS,
        len(state["rounds"]) / ROUNDS,
    ]
    for seat in seats[you["seat"] :] + seats[: you["seat"]]:
        numbers += _seat_numbers(seat)
    return {
        "observation": np.array(numbers + [0] * (SIZE - len(numbers)), dtype=np.float32),
        "action_mask": np.array([card in you["hand"] for card in CARDS], dtype=np.int8),
    }


def _seat_numbers(seat: SeatState) -> list[float]:
    return [1, seat["score"] / MOST_POINTS, *(card in seat["hand"] for card in CARDS)]


def card_of(action: SupportsInt) -> int:
    index = int(action)
    if index not in range(len(CARDS)):
        raise ValueError(
            f"An action is 0 to {len(CARDS) - 1}, for the cards in order, not {index}."
        )
    return CARDS[index]


def as_strategy(policy: Callable[[Observation], SupportsInt]) -> Callable[[State], int]:
    """Turn `policy(observation) -> action` into a `choose`, for a live seat or `balance_sim`."""

    def choose(state: State) -> int:
        return card_of(policy(observe(state)))

    return choose
