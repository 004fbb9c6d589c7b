"""What the pages with a hand of cards have in common."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from matches.game.words import listing
from matches.refusals import BadRequest


def card_from(typed: str | None, hand: Sequence[int]) -> int:
    if typed is None or typed not in map(str, hand):
        raise BadRequest(f"Choose a card that you hold: {listing(hand)}.")
    return int(typed)


def asking_again(response: HttpResponse) -> HttpResponse:
    """For a page that waits for the worker. It reloads itself, with or without JavaScript."""
    response["Refresh"] = "1"
    return response


def please_wait(request: HttpRequest, words: str) -> HttpResponse:
    return asking_again(render(request, "replay/wait.html", {"words": words}))
