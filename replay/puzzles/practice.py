"""“Try again from here”: the rest of a match against bots, unrated and stored nowhere."""

import secrets

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from matches.game.grades import GradedCard, Options
from matches.game.playback import Playback
from matches.game.rules import Game
from matches.identity.browsers import usual_name
from matches.records.snapshot import load
from matches.refusals import NotFound
from replay import worker
from replay.puzzles.attempts import Attempt, reply_to
from replay.puzzles.display import asking_again, card_from, table_against_bots
from replay.views import own_seat, require_review, seat_in_view

SALT = "replay.attempt"


@require_safe
@never_cache
def begin(request: HttpRequest, code: str, number: int) -> HttpResponse:
    snapshot = load(code)
    if not 1 <= number <= len(require_review(snapshot).rounds):
        raise NotFound(gettext("This match has no such round."))
    seat = seat_in_view(request, snapshot, own_seat(request, snapshot))
    return redirect(address_of(Attempt(snapshot.match.code, seat, number, secrets.randbits(32))))


@require_safe
@never_cache
def show(request: HttpRequest, token: str) -> HttpResponse:
    attempt, playback = _read(token)
    game = attempt.game(playback)
    if attempt.sealed and (resolved := _resolve(attempt, game, attempt.sealed)):
        return redirect(address_of(resolved))
    last = _last_choice(attempt, playback)
    if not game.is_over:
        worker.start(reply_to, game, attempt.seat, attempt.seed)  # while the player thinks
    shown = game.bid(attempt.seat, attempt.sealed) if attempt.sealed else game
    table = table_against_bots(shown, attempt.seat, usual_name(request))
    bid_url = reverse("puzzles:attempt_bid", args=[token])
    context = {"attempt": attempt, "table": table, "bid_url": bid_url, "last": last}
    context["staged"] = table.last_reveal if attempt.bids and not attempt.sealed else None
    response = render(request, "replay/attempt.html", context)
    return asking_again(response) if attempt.sealed else response


@require_POST
def bid(request: HttpRequest, token: str) -> HttpResponse:
    attempt, playback = _read(token)
    game = attempt.game(playback)
    if not (game.is_over or attempt.sealed):
        card = card_from(request.POST.get("card"), game.hands[attempt.seat])
        attempt = _resolve(attempt, game, card) or attempt._replace(sealed=card)
    return redirect(address_of(attempt))


def _resolve(attempt: Attempt, game: Game, card: int) -> Attempt | None:
    """None while the bots are still thinking."""
    reply = worker.ask(reply_to, game, attempt.seat, attempt.seed)
    if reply is None:
        return None
    bids = tuple(reply.bids.get(seat, card) for seat in range(len(game.hands)))
    return attempt._replace(bids=(*attempt.bids, bids), sealed=None)


def _last_choice(attempt: Attempt, playback: Playback) -> GradedCard | None:
    """At two seats. The worker graded it with its reply, and keeps its answers."""
    before = attempt._replace(bids=attempt.bids[:-1]).game(playback)
    if not attempt.bids or len(before.hands) != 2:
        return None
    reply = worker.ask(reply_to, before, attempt.seat, attempt.seed)
    if not (reply and reply.grade):
        return None
    options = Options(before.hands[attempt.seat], reply.grade)
    return GradedCard(before.stake, attempt.bids[-1][attempt.seat], options)


def address_of(attempt: Attempt) -> str:
    """With no time in the signature, so a bid that is sent twice leads to one address."""
    token = signing.Signer(salt=SALT).sign_object(attempt, compress=True)
    return reverse("puzzles:attempt", args=[token])


def _read(token: str) -> tuple[Attempt, Playback]:
    try:
        fields = signing.Signer(salt=SALT).unsign_object(token)
    except signing.BadSignature:
        raise NotFound(gettext("This link is broken. Start again from the review.")) from None
    attempt = Attempt(*fields[: len(Attempt._fields)])  # A link from 1.1 has one field more.
    return attempt, Playback(load(attempt.code).state(None))
