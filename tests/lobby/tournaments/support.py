"""A tournament through the services and the test client."""

from django.test import Client

from lobby.tournaments.overview import load
from lobby.tournaments.services import entries, rounds
from matches import services
from matches.records import snapshot
from tests.support.accounts import entrant
from tests.support.tables import browser_guest, guest


def enter(tournament, *players):
    """A string is a guest of that name."""
    return [
        entries.join(tournament.code, guest(each) if isinstance(each, str) else entrant(each))
        for each in players
    ]


def phone_in(tournament, name):
    """The browser of a guest who has entered."""
    phone = Client()
    enter(tournament, browser_guest(phone, name))
    return phone


def named(tournament, name):
    return tournament.entrants.get(name=name)


def table_of(tournament, name):
    return load(tournament.code).table_of(named(tournament, name).pk).code


def start(tournament, *players):
    """The code of the first table."""
    enter(tournament, *players)
    return next_round(tournament)[0].code


def next_round(tournament):
    rounds.start_round(tournament.code, load(tournament.code).tournament.round + 1)
    return load(tournament.code).tables


def play(code, turns=11):
    """Bid for every seat that has not left. Of two, the first by name wins."""
    for _ in range(turns):
        now = snapshot.load(code)
        first = min(now.seats, key=lambda seat: seat.name)
        for seat in now.yet_to_bid():
            hand, worth = (
                now.game.hands[seat.number],
                sorted(now.match.prizes).index(now.game.prize),
            )
            card = (worth + (seat == first)) % 11 + 1
            card = card if card in hand else hand[0]
            if seat.is_bot:
                services.place_bot_bid(code, seat.number, now.match.round, card)
            elif seat.has_left:
                services.play_overdue(code)
            else:
                services.place_bid(code, seat.identity, now.match.round, card)


def play_round(tournament):
    next_round(tournament)
    for table in load(tournament.code).live_tables:
        play(table.code)


def play_on(tournament):
    """The round under way, and every other that can be played."""
    for table in load(tournament.code).live_tables:
        play(table.code)
    while not ((now := load(tournament.code)).hold_up or now.is_over):
        play_round(tournament)


def standings(tournament):
    return [(each.name, each.points / 12, each.played) for each in load(tournament.code).standings]


def post(client, tournament, route, **fields):
    return client.post(f"/t/{tournament.code}/{route}", fields, follow=True).text


def page(client, tournament, route=""):
    return client.get(f"/t/{tournament.code}/{route}", follow=True).text
