"""Tables in plain words, for assistants and terminals.

Players choose their own names, so a name appears once, quoted, and seats go by number elsewhere.
"""

import json

from bots.client import OpenTable, TakenSeat
from matches.game.rules import ROUNDS
from matches.game.state import RoundState, SeatState, State
from matches.game.words import explain_round, instruction, listing, signed

KINDS = {"human": "a person", "agent": "an agent", "bot": "a house bot"}


def quoted(name: str) -> str:
    """A JSON string, which no name can break out of, with whatever is invisible spelt out."""
    literal = json.dumps(name, ensure_ascii=False)
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in literal)


def describe_open_table(table: OpenTable) -> str:
    return (
        f"{table['code']}: {len(table['seats'])} of {table['seat_count']} seats taken, "
        f"{table['turn_ms'] / 1000:g} s a turn. {'; '.join(map(_taken_seat, table['seats']))}."
    )


def describe(state: State, *, every_round: bool = False) -> str:
    """Everything in the state that bears on the next bid, with the last round or with all."""
    rounds = state["rounds"] if every_round else state["rounds"][-1:]
    lines = [
        *(_round(state, resolved) for resolved in rounds),
        f"Table {state['code']}: {_moment(state)}",
        *(_seat(state, seat) for seat in state["seats"]),
    ]
    return "\n".join(lines)


def outcome(state: State) -> str:
    """How a match ended, for whoever sees this state."""
    if state["status"] == "abandoned":
        return "abandoned"
    if state["you"] is None:
        return f"won by {listing([_label(state, seat) for seat in state['winners']])}"
    if state["you"]["seat"] not in state["winners"]:
        return "you lost"
    return "you won" if len(state["winners"]) == 1 else "you shared the win"


def result_line(state: State) -> str:
    scores = ", ".join(f"{quoted(seat['name'])} {signed(seat['score'])}" for seat in state["seats"])
    return f"{state['code']}: {outcome(state)}. {scores}"


def _moment(state: State) -> str:
    if state["status"] == "waiting":
        return f"not started, with {len(state['seats'])} of {state['seat_count']} seats taken."
    if state["prize"] is None or state["stake"] is None:
        return f"the match is over: {outcome(state)}."
    pot = f" and the pot is {signed(state['pot'])}" if state["pot"] else ""
    to_come = ", ".join(map(signed, state["prizes_left"])) or "none"
    return (
        f"round {state['round']} of {ROUNDS}. The prize is {signed(state['prize'])}{pot}. "
        f"{instruction(state['stake'])}.\nPrizes to come, in an unknown order: {to_come}."
    )


def _round(state: State, resolved: RoundState) -> str:
    labels = [_label(state, seat["seat"]) for seat in state["seats"]]
    bids = [
        f"{labels[seat]} bid {card}{' (played by the clock)' if seat in resolved['auto'] else ''}"
        for seat, card in enumerate(resolved["bids"])
    ]
    why = explain_round(resolved, labels, is_last=resolved["round"] == ROUNDS)
    return f"Round {resolved['round']}: {listing(bids)}. {why}"


def _seat(state: State, seat: SeatState) -> str:
    facts = [_taken_seat(seat)]
    if state["status"] == "waiting":
        facts += ["the host"] if seat["seat"] == state["host"] else []
    else:
        facts.append(f"score {signed(seat['score'])}")
    if state["status"] == "playing":
        facts.append(f"hand {' '.join(map(str, seat['hand']))}")
        facts.append("has bid" if seat["has_bid"] else "yet to bid")
        facts += ["away"] if seat["away"] else []
    return f"{_label(state, seat['seat'])}: {'; '.join(facts)}."


def _taken_seat(seat: TakenSeat) -> str:
    return f"{KINDS[seat['kind']]} named {quoted(seat['name'])}"


def _label(state: State, number: int) -> str:
    is_own = state["you"] is not None and state["you"]["seat"] == number
    return f"Seat {number}{' (you)' if is_own else ''}"
