"""The tutorial and the guide, on the practice table. The address holds all that was played."""

from collections.abc import Sequence

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from matches.display.slides import slide_of
from matches.game.playback import Playback
from matches.identity.browsers import usual_name
from replay.learn.guide import POSITIONS
from replay.learn.tutorial import STRATEGY, YOU, Tutorial
from replay.puzzles.display import card_from, table_against_bots


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def tutorial(request: HttpRequest, cards: str = "") -> HttpResponse:
    now = Tutorial()
    for typed in filter(None, cards.split("-")):
        if typed not in map(str, now.hand):
            return redirect(_address(now.cards))
        now = now.play(int(typed))
    if request.method == "POST":
        played = [card_from(request.POST.get("card"), now.hand)] if now.hand else []
        return redirect(_address([*now.cards, *played]))
    table = table_against_bots(now.game, YOU, usual_name(request), STRATEGY)
    is_again = "again" in request.GET
    context = {
        "tutorial": now,
        "table": table,
        "staged": None if is_again else table.last_reveal,
        "missed_stake": now.missed and slide_of(Playback(table.state), len(now.cards)).stake,
        "bid_url": request.path,
        "again_url": _address(now.cards[:-1]) + "?again",
    }
    return render(request, "replay/learn/tutorial.html", context)


def _address(cards: Sequence[int]) -> str:
    if not cards:
        return reverse("learn:tutorial")
    return reverse("learn:tutorial_after", args=["-".join(map(str, cards))])


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def guide(request: HttpRequest, number: int = 1, card: int | None = None) -> HttpResponse:
    if not 1 <= number <= len(POSITIONS):
        raise Http404
    position = POSITIONS[number - 1]
    game = position.game
    if request.method == "POST":
        card = card_from(request.POST.get("card"), game.hands[YOU])
        return redirect("learn:answer", number, card)
    if card is not None and card not in game.hands[YOU]:
        return redirect("learn:position", number)
    context = {
        "position": position,
        "number": number,
        "positions": len(POSITIONS),
        "card": card,
        "table": table_against_bots(game, YOU, usual_name(request)),
        "bid_url": request.path,
    }
    return render(request, "replay/learn/guide.html", context)
