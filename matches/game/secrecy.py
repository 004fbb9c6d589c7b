"""The secrecy filter: the one way from a table to what somebody may see of it.

Pages, pushes, the API, the log and the house bots all read a match through here. The secrets are
the order of the deck, its salt, and the bids of the open round.
"""

from typing import Any

from matches.game.rules import CARDS, PRIZES, Round
from matches.game.state import Log, OwnState, RoundState, State
from matches.game.table import Table, commitment


def state_for(table: Table, you: int | None, ms_left: int | None = None) -> State:
    """The table as seat `you` sees it, or as a spectator does when `you` is None."""
    game = table.game
    in_play = game if table.status == "playing" else None
    return {
        "code": table.code,
        "status": table.status,
        "version": table.version,
        "seat_count": table.seat_count,
        "host": table.host,
        "round": game.round if game else 0,
        "prize": in_play.prize if in_play else None,
        "pot": game.pot if game else 0,
        "stake": in_play.stake if in_play else None,
        "prizes_left": sorted(game.deck[game.round :] if game else PRIZES),
        "turn_ms": table.turn_ms,
        "ms_left": (table.turn_ms if ms_left is None else ms_left) if in_play else None,
        "commitment": commitment(table.salt, game.deck) if game and table.salt else None,
        "rated": table.rated,
        # While it has free seats, its code is for this match's seats alone.
        "rematch": table.rematch if you is not None or table.rematch_has_started else None,
        "seats": [
            {
                "seat": seat,
                "name": player.name,
                "kind": player.kind,
                "strategy": player.strategy,
                "score": game.scores[seat] if game else 0,
                "hand": list(game.hands[seat] if game else CARDS),
                "has_bid": in_play is not None and in_play.sealed[seat] is not None,
                "away": player.away,
            }
            for seat, player in enumerate(table.players)
        ],
        "you": None if you is None else own_state(table, you),
        "rounds": [round_state(resolved) for resolved in game.rounds] if game else [],
        "winners": list(game.winners) if game else [],
    }


def log_for(table: Table, events: list[dict[str, Any]], ms_left: int | None = None) -> Log:
    """The public record. It opens the deck and the salt once nobody can profit from them."""
    opened = table.game if table.status in ("finished", "abandoned") else None
    return {
        **state_for(table, None, ms_left),
        "events": events,
        "deck": list(opened.deck) if opened else None,
        "salt": table.salt if opened else None,
    }


def round_state(resolved: Round) -> RoundState:
    number, prize, stake, bids, auto, taker = resolved
    return {
        "round": number,
        "prize": prize,
        "stake": stake,
        "bids": list(bids),
        "auto": list(auto),
        "taker": taker,
    }


def own_state(table: Table, seat: int) -> OwnState:
    game = table.game
    return {
        "seat": seat,
        "hand": list(game.hands[seat] if game else CARDS),
        "bid": game.sealed[seat] if game and table.status == "playing" else None,
    }
