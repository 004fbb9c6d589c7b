"""Everything that changes a match. Pages, the API, bots, the sweeper and the admin all call these.

Most take a match's code, and either return the match's new `Snapshot` or raise a `Refusal`. All are
safe to call from any thread or process at any moment.
"""

from matches.services.accounts import (
    claim_guest_seats,
    end_token,
    forget_seats,
    recheck_sign_ins,
    rename_seats,
    revoke_key,
    suspend_seats,
)
from matches.services.challenges import add_agent, challenge, create_table_with_agents
from matches.services.change import Change, change_match, change_seats
from matches.services.moderation import (
    abandon,
    fill_and_start,
    give_seats,
    hand_to_bot,
    hurry,
    play_turn_now,
    rename_seat,
    take_away_seats,
    unlist,
    unlist_all,
)
from matches.services.opening import TableOptions, create_table, start_match
from matches.services.play import (
    come_back,
    place_bid,
    place_bids,
    place_bot_bid,
    play_overdue,
    restart_clock,
)
from matches.services.rematches import rematch
from matches.services.seating import add_bot, join, leave, remove_seat, start

__all__ = [
    "Change",
    "TableOptions",
    "abandon",
    "add_agent",
    "add_bot",
    "challenge",
    "change_match",
    "change_seats",
    "claim_guest_seats",
    "come_back",
    "create_table",
    "create_table_with_agents",
    "end_token",
    "fill_and_start",
    "forget_seats",
    "give_seats",
    "hand_to_bot",
    "hurry",
    "join",
    "leave",
    "place_bid",
    "place_bids",
    "place_bot_bid",
    "play_overdue",
    "play_turn_now",
    "recheck_sign_ins",
    "rematch",
    "remove_seat",
    "rename_seat",
    "rename_seats",
    "restart_clock",
    "revoke_key",
    "start",
    "start_match",
    "suspend_seats",
    "take_away_seats",
    "unlist",
    "unlist_all",
]
