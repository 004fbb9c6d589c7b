"""Matches made through the services, for tests that use the database in this process."""

import uuid

from matches import services
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.models import Seat
from matches.records.snapshot import load


def guest(name="Guest"):
    return SeatRequest(Identity(guest_digest=uuid.uuid4().hex), Seat.Kind.HUMAN, name)


def account(user):
    return SeatRequest(Identity(user_id=user.pk), Seat.Kind.HUMAN, user.username)


def registered(agent):
    return SeatRequest(Identity(agent_id=agent.pk), Seat.Kind.AGENT, agent.name)


def browser_guest(client, name="Guest"):
    """The guest behind a Django test client."""
    client.get("/rules/")
    cookies = {key: morsel.value for key, morsel in client.cookies.items()}
    return SeatRequest(Identity.of_browser(cookies, None), Seat.Kind.HUMAN, name)


def table(host, *others, bots=(), seats=None, **options):
    """The code of a new table. It starts if it is full. Bots sit straight after the host."""
    seats = seats or 1 + len(others) + len(bots)
    snapshot, _ = services.create_table(host, services.TableOptions(seats, bots, **options))
    for other in others:
        services.join(snapshot.match.code, other)
    return snapshot.match.code


def play_round(code, entrants, cards):
    """One card a seat, in the seats' order. Bots are played for, since no commit wakes them."""
    before = load(code)
    identities = {before.seat_of(entrant.identity): entrant.identity for entrant in entrants}
    for seat, card in zip(before.seats, cards, strict=True):
        if seat.is_bot:
            snapshot = services.place_bot_bid(code, seat.number, before.match.round, card)
        else:
            snapshot = services.place_bid(code, identities[seat], before.match.round, card)
    return snapshot


def play_out(code, *entrants, winner=0, rounds=11):
    """Play the first rounds, or all, so that seat `winner` wins; with None, all share the win."""
    snapshot = load(code)
    for prize in snapshot.match.prizes[:rounds]:
        worth = sorted(snapshot.match.prizes).index(prize) + 1
        cards = [worth % 11 + 1 if seat.number == winner else worth for seat in snapshot.seats]
        snapshot = play_round(code, entrants, cards)
    return snapshot
