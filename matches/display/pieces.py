"""What lies on a table, ready for its templates. The replay lays out the same pieces."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext

from matches.display.faces import Face, Mood
from matches.display.words import explain_round, instruction, numeral, player_name, signed, subject
from matches.game.rules import CARDS, ROUNDS
from matches.game.state import RoundState, SeatState, State
from matches.game.strategies import STRATEGIES
from matches.game.words import cancelled_cards

LONGEST_NAME_IN_A_REASON = 20
"""A longer one would push the reason out of a phone's table."""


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
    role: str
    face: Face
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
    def cancelled(self) -> list[int]:
        return cancelled_cards(self.bids)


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
    mood: Mood


class Reveal(NamedTuple):
    round: int
    stake: Prize
    bids: Sequence[Bid]
    sentence: str

    @property
    def taker(self) -> Player | None:
        return next((bid.player for bid in self.bids if bid.takes), None)

    @property
    def score_before(self) -> str:
        """The taker's, if the players are as this round left them."""
        return numeral(self.taker.score - self.stake.value) if self.taker else ""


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
    strategies = [seat["strategy"] for seat in state["seats"]]
    return [
        Player(
            number=seat["seat"],
            name=subject(player_name(seat["name"], seat["kind"])),
            role=_role(seat),
            face=Face(
                seat["name"],
                seat["kind"],
                seat["strategy"],
                twins_before=strategies[: seat["seat"]].count(seat["strategy"]),
            ),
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
    cancelled = cancelled_cards(cards)
    return Reveal(
        round=resolved["round"],
        stake=Prize(resolved["stake"]),
        bids=tuple(
            Bid(
                player=player,
                card=card,
                cancelled=card in cancelled,
                takes=player.number == resolved["taker"],
                auto=player.number in resolved["auto"],
                mood="startled" if card in cancelled else _mood(resolved, player.number),
            )
            for player, card in zip(players, cards, strict=True)
        ),
        sentence=explain_round(
            resolved,
            [_shortened(player.name) for player in players],
            is_last=resolved["round"] == ROUNDS,
            you=next((player.number for player in players if player.is_you), None),
        ),
    )


def past_rounds(state: State) -> tuple[PastRound, ...]:
    return tuple(
        PastRound(r["round"], Prize(r["stake"]), tuple(r["bids"]), tuple(r["auto"]), r["taker"])
        for r in state["rounds"]
    )


def _shortened(name: str) -> str:
    is_long = len(name) > LONGEST_NAME_IN_A_REASON
    return Truncator(name).chars(LONGEST_NAME_IN_A_REASON) if is_long else name


def _mood(resolved: RoundState, seat: int) -> Mood:
    """Of a seat whose bid stood."""
    if resolved["stake"] == 0:
        return "calm"
    return "glad" if (seat == resolved["taker"]) == (resolved["stake"] > 0) else "sad"


def _role(seat: SeatState) -> str:
    if strategy := seat["strategy"]:
        # A seat that was handed to a bot keeps its player's name.
        name = STRATEGIES[strategy].bot_name
        if seat["name"].startswith(name):
            return gettext("Bot")
        return gettext("Played by %(bot)s") % {"bot": player_name(name, "bot")}
    return gettext("Agent") if seat["kind"] == "agent" else ""
