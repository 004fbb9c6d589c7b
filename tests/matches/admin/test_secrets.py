import re

import pytest
from django.contrib import admin

from matches import services
from matches.models import Event, Match, Move, Seat
from tests.matches.admin.support import LIST, listed_codes, page_of
from tests.support.tables import guest, play_round, table

pytestmark = pytest.mark.django_db


@pytest.fixture
def running():
    """Round 2, with one bid sealed."""
    players = guest("Ada"), guest("Bo")
    code = table(*players)
    play_round(code, players, [1, 2])
    services.place_bid(code, players[0].identity, 2, 9)
    return Match.objects.get(code=code)


def everything_shown(client, match):
    page = page_of(match.code)
    pages = [client.get(url) for url in (LIST, page, page.replace("change", "history"))]
    assert [each.status_code for each in pages] == [200] * 3
    return [re.sub(r'csrfmiddlewaretoken" value="\w+', "", each.text) for each in pages]


def test_pages_are_the_same_whatever_the_secrets_are(admin_client, running):
    before = everything_shown(admin_client, running)
    turned_up, hidden = running.prizes[:2], running.prizes[2:]

    deck = ",".join(map(str, turned_up + hidden[::-1]))
    Match.objects.update(deck=deck, salt="f" * 32)
    Move.objects.filter(round=2).update(card=4)

    assert everything_shown(admin_client, running) == before
    assert "has bid" in before[1]


def test_an_abandoned_match_shows_its_deck_but_not_its_last_sealed_bid(admin_client, running):
    services.abandon(running.code)
    before = everything_shown(admin_client, running)

    Move.objects.filter(round=2).update(card=4)

    assert everything_shown(admin_client, running) == before
    assert running.deck.replace(",", ", ") in before[1]


@pytest.mark.parametrize(
    "lookup",
    [
        "match/?deck__startswith=5",
        "match/?salt__gt=8",
        "match/?seats__moves__card=9",
        "match/?seats__match__deck__regex=5",
        "match/?seats__token_digest__startswith=a",
        "match/?_to_field=deck&_popup=1",
        "agent/?seats__moves__card=9",
        "agent/?keys__digest__startswith=a",
        "agentkey/?digest__startswith=a",
        "../lobby/user/?seats__moves__card=9",
        "../lobby/rating/?user__seats__match__deck__startswith=5",
    ],
)
def test_no_list_can_be_filtered_by_a_secret(admin_client, lookup):
    url = f"/admin/matches/{lookup}".replace("matches/../", "")
    assert admin_client.get(url).status_code == 400


def test_secrets_can_be_neither_searched_nor_sorted_by(admin_client, running):
    assert listed_codes(admin_client, q=running.salt) == []
    assert listed_codes(admin_client, q=running.deck) == []
    for column in range(10):
        changelist = admin_client.get(LIST, {"o": column}).context["cl"]
        ordering = str(changelist.queryset.query).partition("ORDER BY")[2]
        columns = set(re.findall(r'\."(\w+)"', ordering))
        assert "id" in columns
        assert columns <= {"id", "code", "status", "listed", "rated", "ended_at", "changed_at"}


def test_seats_moves_and_events_have_no_pages_of_their_own():
    assert not any(admin.site.is_registered(model) for model in (Seat, Move, Event))
