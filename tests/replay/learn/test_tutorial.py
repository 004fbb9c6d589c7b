import re

import pytest
from django.test import Client
from hypothesis import given, settings
from hypothesis import strategies as st

from matches.models import Match
from replay.learn.tutorial import BOT, SET_ROUNDS, YOU, Tutorial


def ways_through(tutorial):
    """Every way to meet all the set rounds."""
    if not tutorial.set_round:
        yield tutorial
        return
    met = [after for after in map(tutorial.play, tutorial.hand) if not after.missed]
    assert met, f"After {tutorial.cards}, no card will do."
    for after in met:
        yield from ways_through(after)


def test_whatever_is_bid_each_set_round_can_be_met_and_shows_its_rule():
    ways = list(ways_through(Tutorial()))

    assert len(ways) > 100
    for way in ways:
        taken = [(resolved.stake, resolved.taker) for resolved in way.game.rounds]
        assert taken == [(5, YOU), (-3, BOT), (4, None), (7, YOU), (1, BOT)]


@pytest.mark.django_db
@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.data())
def test_any_bids_misses_and_double_taps_lead_to_the_end(data):
    client, address = Client(), "/learn/"
    for _ in range(data.draw(st.integers(1, 16))):
        page = client.get(address)
        now = page.context["tutorial"]
        assert ("Try that round again" in page.text) == bool(now.missed)
        if now.hand:
            told = rf"Firefly(’s| will bid| will waste its) {now.their_card}\b"
            assert bool(re.search(told, page.text)) == bool(now.set_round)
        if now.missed:
            assert len(now.cards) <= len(SET_ROUNDS)
            assert client.post(address, {"card": 1}).url == address
            address = page.context["again_url"].removesuffix("?again")
            assert client.get(address).context["tutorial"].cards == now.cards[:-1]
        elif now.hand:
            bid = {"card": data.draw(st.sampled_from(now.hand))}
            first, second = (client.post(address, bid, follow=True) for _ in range(2))
            assert first.context["tutorial"] == second.context["tutorial"]
            address = first.redirect_chain[-1][0]
    assert not Match.objects.exists()


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("typed", "kept"), [("x", "/learn/"), ("5-5", "/learn/after/5"), ("1-9", "/learn/after/1")]
)
def test_an_address_that_could_not_be_played_leads_to_the_part_that_could(client, typed, kept):
    assert client.get(f"/learn/after/{typed}").url == kept


@pytest.mark.django_db
def test_a_card_that_is_not_held_is_refused_by_name(client):
    answer = client.post("/learn/after/5", {"card": 5})

    assert (answer.status_code, "Choose one of your cards" in answer.text) == (400, True)
