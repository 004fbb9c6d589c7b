"""The live table for one reader: its pieces, and the words that say what is going on."""

from functools import cached_property

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from matches.display import house_bots
from matches.display.house_bots import HOUSE_BOTS, HouseBot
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
from matches.display.words import isolated, listing, sentences
from matches.game.rules import CARDS, MIN_SEATS, ROUNDS
from matches.game.state import State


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
    def has_lost(self) -> bool:
        return self.status == "finished" and self.you is not None and not self.you.is_winner

    @property
    def has_won_alone(self) -> bool:
        return self.you is not None and self.state["winners"] == [self.you.number]

    @cached_property
    def house_bot(self) -> HouseBot | None:
        """The reader's opponent, if the one bot has every other seat."""
        others = {player.face.strategy or "" for player in self.players if not player.is_you}
        return HOUSE_BOTS.get(others.pop()) if self.you and len(others) == 1 else None

    @property
    def next_bot(self) -> HouseBot | None:
        return house_bots.after(self.house_bot) if self.house_bot and self.has_won_alone else None

    @property
    def turn_seconds(self) -> str:
        return number_format(f"{self.state['turn_ms'] / 1000:g}", use_l10n=True)

    @property
    def awaits_you(self) -> bool:
        return self.status == "playing" and self.you is not None and not self.you.has_bid

    @property
    def result(self) -> str:
        winners = [player for player in self.players if player.is_winner]
        others = [isolated(player.name) for player in winners if not player.is_you]
        if not winners:
            return (
                _("This match was abandoned") if self.state["round"] else _("This table has closed")
            )
        if len(winners) == 1:
            return _("%(name)s wins") % {"name": others[0]} if others else _("You win!")
        if len(others) < len(winners):
            return _("You share the win with %(names)s") % {"names": listing(others)}
        return _("%(names)s share the win") % {"names": listing(others)}

    @property
    def title(self) -> str:
        values = {"round": self.state["round"], "code": self.code}
        if self.awaits_you:
            return "● " + _("Your bid! Round %(round)s") % values
        if self.status == "playing":
            return _("Round %(round)s at table %(code)s") % values
        if self.status == "waiting":
            is_yours_to_start = self.you and self.you.is_host and not self.free_seats
            return (
                "● " + _("Ready to start!") if is_yours_to_start else _("Table %(code)s") % values
            )
        return self.result

    @property
    def announcement(self) -> str:
        """For screen readers. It changes with the round, and not with each sealed bid."""
        if self.status == "waiting":
            return _("At the table: %(names)s.") % {"names": listing([*map(isolated, self.names)])}
        news = [self.last_reveal.sentence] if self.last_reveal else []
        if self.stake:
            values = {"round": self.state["round"], "instruction": self.stake.instruction}
            # Translators: the instruction is a sentence, such as "Highest unique bid takes +4".
            news.append(_("Round %(round)s. %(instruction)s.") % values)
        else:
            news.append(self.result)
            news += [_("There is a rematch.")] if self.state["rematch"] else []
        return sentences(news)
