"""The database, and the work that is timed on it."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from django.core.management import call_command
from django.db import connection
from django.test import Client

from benchmarks.growth.results import TakenSeat, pad_with_moves_and_events, store_results
from benchmarks.growth.timing import timed
from lobby.accounts.models import User
from lobby.ratings.rebuild import rebuild
from matches import services
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.models import Seat
from matches.workers import sweeper

OWN_MATCHES, PLAYERS, OPEN_TABLES = 10_000, 1_000, 30

PAIR = [SeatRequest(Identity(guest_digest=name), Seat.Kind.HUMAN, name) for name in "ab"]
client = Client(headers={"host": "localhost"})


def build(size: int) -> None:
    """One regular is in the first 10,000 matches, and other players fill the rest."""
    call_command("migrate", verbosity=0)
    rng = Random(0)
    regular = User.objects.create_user("regular")
    others: list[TakenSeat] = [User.objects.create_user(f"player {n}") for n in range(PLAYERS)]
    store_results([[regular, rng.choice(others), "house"] for _ in range(OWN_MATCHES)])
    store_results([rng.sample(others, 2) for _ in range(size - OWN_MATCHES)])
    pad_with_moves_and_events()
    rebuild()
    for _ in range(OPEN_TABLES):
        services.create_table(PAIR[0], services.TableOptions())
    # A server's write-ahead log never holds a whole database, as this one does now.
    connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")


def bids() -> Iterator[object]:
    """Each step is one committed bid, in match after match."""
    while True:
        code = services.create_table(PAIR[0], services.TableOptions())[0].match.code
        services.join(code, PAIR[1])
        for number in range(1, 12):
            for entrant in PAIR:
                yield services.place_bid(code, entrant.identity, number, number)


def fetch(path: str) -> None:
    if (status := client.get(path).status_code) != 200:
        raise RuntimeError(f"{path} answered {status}.")


WORK: dict[str, Callable[[], object]] = {
    "move": partial(next, bids()),
    "sweep": sweeper.sweep,
    "lobby": partial(fetch, "/"),
    "profile": partial(fetch, "/players/regular/"),
    "profile, last page": partial(fetch, "/players/regular/?page=500"),
    "leaderboard": partial(fetch, "/leaderboard/"),
    "watch page": partial(fetch, "/watch/"),
}


def time_ms(name: str) -> float:
    return 1000 * timed(WORK[name])
