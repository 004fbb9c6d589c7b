from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from matches.display.pieces import players_of, reveal_of, stake_of
from matches.game.rules import Game
from matches.game.secrecy import state_for
from matches.game.table import Player, offline_table

EXAMPLE_PLAYERS = tuple(Player(name, "human") for name in ("Fox", "Hare", "Wren"))
EXAMPLE_DECK = (8, 5, -1, -3, 1, 2, 3, 4, 6, 7, -2)
EXAMPLE_BIDS = ((11, 11, 2), (7, 7, 7), (9, 2, 5), (6, 1, 8))


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    """The worked rounds are played by the real rules, so the page cannot drift from them."""
    game = Game.deal(len(EXAMPLE_PLAYERS), EXAMPLE_DECK)
    worked = []
    for bids in EXAMPLE_BIDS:
        stake = stake_of(state_for(offline_table(game, EXAMPLE_PLAYERS), None))
        game = game.play_round(bids)
        after = state_for(offline_table(game, EXAMPLE_PLAYERS), None)
        worked.append((stake, reveal_of(after["rounds"][-1], players_of(after))))
    context = {"worked_rounds": worked, "turn_seconds": f"{settings.TURN_MS / 1000:g}"}
    return render(request, "lobby/rules.html", context)
