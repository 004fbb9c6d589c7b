"""The live table for one reader: its pieces, and the words that say what is going on."""

from functools import cached_property

from matches.display.pieces import (
    HandCard,
    PastRound,
    Player,
    Reveal,
    Stake,
    past_rounds,
    players_of,
    reveal_of,
    stake_of,
)
from matches.game.rules import CARDS, MIN_SEATS, ROUNDS
from matches.game.state import State
from matches.game.words import listing


class LiveTable:
    last_round = ROUNDS

    def __init__(self, state: State) -> None:
        self.state = state
        self.code = state["code"]
        self.status = state["status"]
        self.players = tuple(players_of(state))
        self.you = next((player for player in self.players if player.is_you), None)
        self.is_seated = self.you is not None
        self.is_open = self.status == "playing"
        self.can_leave = self.is_seated and self.is_open
        self.your_bid = state["you"]["bid"] if state["you"] else None
        self.free_seats = range(state["seat_count"] - len(self.players))
        self.can_start = len(self.players) >= MIN_SEATS

    @cached_property
    def stake(self) -> Stake | None:
        return stake_of(self.state)

    @cached_property
    def reveals(self) -> list[Reveal]:
        return [reveal_of(resolved, self.players) for resolved in self.state["rounds"]]

    @cached_property
    def last_reveal(self) -> Reveal | None:
        rounds = self.state["rounds"]
        return reveal_of(rounds[-1], self.players) if rounds else None

    @property
    def past_rounds(self) -> tuple[PastRound, ...]:
        return past_rounds(self.state)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def hand(self) -> tuple[HandCard, ...]:
        """Every card has its place, held or not, so that none moves under a thumb."""
        if not self.you:
            return ()
        held, bid = self.you.hand, self.your_bid
        return tuple(
            HandCard(card, card == bid, not bid and card == held[0], card not in held)
            for card in CARDS
        )

    @property
    def your_cards(self) -> str:
        """Those played so far, by round. By them the page knows that a bid has arrived."""
        if not self.you:
            return ""
        cards = [resolved["bids"][self.you.number] for resolved in self.state["rounds"]]
        return " ".join(map(str, [*cards, self.your_bid or ""]))

    @property
    def is_rated(self) -> bool:
        return self.state["rated"] and self.status != "abandoned"

    @property
    def host(self) -> Player | None:
        return next((player for player in self.players if player.is_host), None)

    @property
    def standings(self) -> list[Player]:
        return sorted(self.players, key=lambda player: -player.score)

    @property
    def turn_seconds(self) -> str:
        return f"{self.state['turn_ms'] / 1000:g}"

    @property
    def awaits_you(self) -> bool:
        return self.status == "playing" and self.you is not None and not self.you.has_bid

    @property
    def result(self) -> str:
        winners = [player for player in self.players if player.is_winner]
        if not winners:
            return "This match was abandoned" if self.state["round"] else "This table has closed"
        if len(winners) == 1:
            return "You win!" if winners[0].is_you else f"{winners[0].name} wins"
        winners.sort(key=lambda player: not player.is_you)
        names = ["You" if player.is_you else player.name for player in winners]
        return f"{listing(names)} share the win"

    @property
    def title(self) -> str:
        if self.awaits_you:
            return f"● Your bid! Round {self.state['round']}"
        if self.status == "playing":
            return f"Round {self.state['round']} at table {self.code}"
        if self.status == "waiting":
            is_yours_to_start = self.you and self.you.is_host and not self.free_seats
            return "● Ready to start!" if is_yours_to_start else f"Table {self.code}"
        return self.result

    @property
    def announcement(self) -> str:
        """For screen readers. It changes with the round, and not with each sealed bid."""
        if self.status == "waiting":
            return f"At the table: {listing(self.names)}."
        news = [self.last_reveal.sentence] if self.last_reveal else []
        if self.stake:
            news.append(f"Round {self.state['round']}. {self.stake.instruction}.")
        else:
            news.append(self.result)
            news += ["There is a rematch."] if self.state["rematch"] else []
        return " ".join(news)
