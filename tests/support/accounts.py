"""Accounts, agents and their matches, for tests that use the database in this process."""

from django.test import Client

from lobby.accounts.models import User
from matches.identity.credentials import digest
from matches.models import Agent
from tests.support import tables

PASSWORD = "paper moon 47"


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


def entrant(owner):
    if isinstance(owner, User):
        return tables.account(owner)
    return tables.registered(owner) if isinstance(owner, Agent) else owner


def seat_at_table(*owners, **options):
    return tables.table(*map(entrant, owners), **options)


def play_out(code, *owners, **options):
    tables.play_out(code, *map(entrant, owners), **options)
    return code


def played(*owners, winner=0, rounds=11, **options):
    """The code of a match of accounts, agents or guests, played through the services."""
    return play_out(seat_at_table(*owners, **options), *owners, winner=winner, rounds=rounds)


def agent_with(key):
    return Agent.by_key_digest([digest(key)]).get(digest(key))
