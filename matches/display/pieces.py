"""What lies on a table, ready for its templates. The replay lays out the same pieces."""

from collections.abc import Sequence
from typing import NamedTuple

from matches.game.rules import CARDS, ROUNDS
from matches.game.state import RoundState, SeatState, State
from matches.game.strategies import DIFFICULTIES
from matches.game.words import explain_round, instruction, numeral, signed, subject


class Prize(NamedTuple):
    """A prize, a stake or a pot."""

    value: int

    @property
    def label(self) -> str:
        return signed(self.value)

    @property
    def art(self) -> str:
        return "lantern" if self.value >= 0 else "storm"


class Stake(NamedTuple):
    total: Prize
    prize: Prize
    pot: Prize
    pile: Sequence[Prize]
    """The prizes that nobody took, which make up the pot."""
    instruction: str
    to_come: Sequence[Prize]


class Player(NamedTuple):
    number: int
    name: str
    typed_name: str
    role: str
    score: int
    hand: tuple[int, ...]
    has_bid: bool
    away: bool
    is_you: bool
    is_host: bool
    is_winner: bool

    @property
    def score_label(self) -> str:
        return numeral(self.score)

    @property
    def slots(self) -> list[int | None]:
        """A place for every card, empty once that card is spent."""
        return [card if card in self.hand else None for card in CARDS]


class PastRound(NamedTuple):
    round: int
    stake: Prize
    bids: tuple[int, ...]
    auto: tuple[int, ...]
    taker: int | None

    @property
    def cancelled(self) -> set[int]:
        return {card for card in self.bids if self.bids.count(card) > 1}


class HandCard(NamedTuple):
    card: int
    is_sealed: bool
    takes_focus: bool
    is_spent: bool = False


class Bid(NamedTuple):
    player: Player
    card: int
    cancelled: bool
    takes: bool
    auto: bool


class Reveal(NamedTuple):
    round: int
    stake: Prize
    bids: Sequence[Bid]
    sentence: str


def stake_of(state: State) -> Stake | None:
    if state["stake"] is None or state["prize"] is None:
        return None
    pile: list[Prize] = []
    for resolved in state["rounds"]:
        pile = [*pile, Prize(resolved["prize"])] if resolved["taker"] is None else []
    return Stake(
        total=Prize(state["stake"]),
        prize=Prize(state["prize"]),
        pot=Prize(state["pot"]),
        pile=tuple(pile),
        instruction=instruction(state["stake"]),
        to_come=tuple(map(Prize, state["prizes_left"])),
    )


def players_of(state: State) -> list[Player]:
    you = state["you"]["seat"] if state["you"] else None
    return [
        Player(
            number=seat["seat"],
            name=subject(seat["name"]),
            typed_name=seat["name"],
            role=_role(seat),
            score=seat["score"],
            hand=tuple(seat["hand"]),
            has_bid=seat["has_bid"],
            away=seat["away"] and state["status"] == "playing",
            is_you=seat["seat"] == you,
            is_host=seat["seat"] == state["host"],
            is_winner=seat["seat"] in state["winners"],
        )
        for seat in state["seats"]
    ]


def reveal_of(resolved: RoundState, players: Sequence[Player]) -> Reveal:
    cards = resolved["bids"]
    return Reveal(
        round=resolved["round"],
        stake=Prize(resolved["stake"]),
        bids=tuple(
            Bid(
                player=player,
                card=card,
                cancelled=cards.count(card) > 1,
                takes=player.number == resolved["taker"],
                auto=player.number in resolved["auto"],
            )
            for player, card in zip(players, cards, strict=True)
        ),
        sentence=explain_round(
            resolved,
            [player.name for player in players],
            is_last=resolved["round"] == ROUNDS,
            you=next((player.number for player in players if player.is_you), None),
        ),
    )


def past_rounds(state: State) -> tuple[PastRound, ...]:
    return tuple(
        PastRound(r["round"], Prize(r["stake"]), tuple(r["bids"]), tuple(r["auto"]), r["taker"])
        for r in state["rounds"]
    )


def strategy_label(strategy: str) -> str:
    """The difficulty that a strategy is offered as, or else its own name."""
    return DIFFICULTIES.get(strategy, strategy)


def _role(seat: SeatState) -> str:
    if strategy := seat["strategy"]:
        return f"{strategy_label(strategy)} bot"
    return "Agent" if seat["kind"] == "agent" else ""
