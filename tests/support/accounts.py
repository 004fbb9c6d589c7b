"""Accounts, agents and long histories, for tests that use the database in this process."""

from datetime import timedelta
from random import Random

from django.test import Client
from django.utils import timezone

from lobby.models import User
from matches.models import Agent, Match, Seat
from tests.support import tables

PASSWORD = "paper moon 47"
DECK = "1,2,3,4,5,6,7,8,-1,-2,-3"


def player(name, **fields):
    return User.objects.create_user(name, password=PASSWORD, **fields)


def agent_of(owner, name):
    return Agent.objects.create(owner=owner, name=name)


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def sign_in(client, name, password=PASSWORD, **options):
    return client.post("/accounts/login/", {"username": name, "password": password}, **options)


def sign_up(client, name, password=PASSWORD, **more):
    fields = {"username": name, "password1": password, "password2": password}
    return client.post("/accounts/signup/", fields | more)


def who(client):
    """The name that the browser is signed in as, or nothing."""
    return client.get("/rules/").context["user"].username


def entrant(sitter):
    if isinstance(sitter, User):
        return tables.account(sitter)
    return tables.registered(sitter) if isinstance(sitter, Agent) else sitter


def seat_at_table(*sitters, **options):
    return tables.table(*map(entrant, sitters), **options)


def play_out(code, *sitters, **options):
    tables.play_out(code, *map(entrant, sitters), **options)
    return code


def played(*sitters, winner=0, rounds=11, **options):
    """The code of a match of accounts, agents or guests, played through the services."""
    return play_out(seat_at_table(*sitters, **options), *sitters, winner=winner, rounds=rounds)


def store_results(tables_of_sitters, seed=0):
    """Rated, finished matches with random scores and no moves, written straight to the database.

    A sitter is an account, an agent or a strategy's name. Ratings wait for a rebuild.
    """
    rng, first = Random(seed), Match.objects.count()
    start = timezone.now() - timedelta(minutes=len(tables_of_sitters))
    matches, seats = [], []
    for index, sitters in enumerate(tables_of_sitters):
        at = start + timedelta(minutes=index)
        match = Match(code=f"{first + index:05}", seat_count=len(sitters), turn_ms=45_000)
        match.status, match.round, match.deck, match.rated = "finished", 11, DECK, True
        match.started_at = match.ended_at = at
        matches.append(match)
        scores = [rng.randint(-3, 18) for _ in sitters]
        for number, (sitter, score) in enumerate(zip(sitters, scores, strict=True)):
            place = 1 + sum(other > score for other in scores)
            seats.append(Seat(match=match, number=number, score=score, place=place, **_as(sitter)))
    Match.objects.bulk_create(matches)
    Seat.objects.bulk_create(seats)


def _as(sitter):
    if isinstance(sitter, str):
        return {"kind": "bot", "strategy": sitter, "name": sitter}
    if isinstance(sitter, Agent):
        return {"kind": "agent", "agent": sitter, "name": sitter.name}
    return {"kind": "human", "user": sitter, "name": sitter.username}
