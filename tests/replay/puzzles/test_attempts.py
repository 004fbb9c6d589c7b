from concurrent.futures import BrokenExecutor
from datetime import timedelta

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains

from matches.models import Match, Move
from tests.replay.support import DECK, blundered_match, stored_match

pytestmark = pytest.mark.django_db


def begin(client, code, number, seat=0):
    return client.get(f"/replay/{code}/{number}/try?seat={seat}").url


def state_at(client, url):
    return client.get(url).context["table"].state


@pytest.mark.usefixtures("inline_worker")
@pytest.mark.parametrize("names", [("Ada", "Bo"), ("Ada", "Bo", "Cy")])
def test_it_plays_on_from_a_position_to_the_end_and_stores_nothing(client, names, time_machine):
    snapshot = stored_match(names=names)
    url, stored = begin(client, snapshot.match.code, 8, seat=1), Move.objects.count()
    state = state_at(client, url)
    assert state["rounds"] == snapshot.state(None)["rounds"][:7]
    assert (state["you"]["seat"], state["prize"]) == (1, snapshot.match.prizes[7])

    for card in state["you"]["hand"]:
        url = client.post(f"{url}/bid", {"card": card}).url
        assert state_at(client, url)["rounds"][-1]["bids"][1] == card
    assertContains(client.get(url), "Again from round 8")
    assert state_at(client, url)["status"] == "finished"
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    assert client.post(f"{url}/bid", {"card": 1}).url == url
    assert (Match.objects.count(), Move.objects.count()) == (1, stored)


@pytest.mark.usefixtures("inline_worker")
def test_a_bid_is_judged_and_answered_alike_if_sent_twice_and_the_prizes_are_reshuffled(client):
    code = blundered_match()
    url = begin(client, code, 6)
    first, again = (client.post(f"{url}/bid", {"card": 10}, follow=True) for _ in range(2))
    assert first.context["table"].state == again.context["table"].state
    assertContains(first, "The 10 gave a chance of")

    urls = (client.post(f"{begin(client, code, 6)}/bid", {"card": 4}).url for _ in range(10))
    assert {state_at(client, each)["prize"] for each in urls} - {DECK[6]}


def test_a_bid_waits_sealed_for_a_busy_worker_and_outlasts_its_death(client, held_worker):
    url = client.post(f"{begin(client, blundered_match(), 9)}/bid", {"card": 5}).url
    waiting = client.get(url)
    assertContains(waiting, "Your 5 is sealed")
    assert waiting["Refresh"] == "1"

    [(answer, *_)] = held_worker
    answer.set_exception(BrokenExecutor())
    client.get(url)
    answer, function, *args = held_worker[1]
    answer.set_result(function(*args))
    assert state_at(client, client.get(url).url)["round"] == 10


@pytest.mark.usefixtures("inline_worker")
def test_what_cannot_be_tried_is_refused_with_the_reason(client):
    running, over = blundered_match(rounds=5), blundered_match()
    url = begin(client, over, 10)
    for response, status, words in [
        (client.get(f"/replay/{running}/2/try"), 409, "is over has a review"),
        (client.get(f"/replay/{over}/12/try"), 404, "no such round"),
        (client.get(f"/replay/{over}/2/try?seat=x"), 400, "no such seat"),
        (client.get(url[:-1]), 404, "link is broken"),
        (client.post(f"{url}/bid", {"card": 11}), 400, "your cards: 4 or 5"),
        (client.post(f"{url}/bid"), 400, "Choose one"),
    ]:
        assertContains(response, words, status_code=status)
