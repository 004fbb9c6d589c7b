from datetime import timedelta

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from matches import services
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.live import audience
from matches.models import Match
from replay import views
from tests.replay.support import stored_match
from tests.support.tables import guest, play_out, table

pytestmark = pytest.mark.django_db


def test_it_lists_listed_matches_that_are_live_or_finished_and_no_others(client):
    live, finished = stored_match(rounds=2).match, stored_match().match
    hidden = [
        stored_match(rounds=0, listed=False).match.code,
        services.unlist(stored_match().match.code).match.code,
        services.abandon(stored_match(rounds=0).match.code).match.code,
        table(guest(), seats=2),
    ]
    audience.count_poller(hidden[0], "a spectator")
    for response in (client.get("/watch/"), client.get("/watch/", headers={"HX-Request": "true"})):
        assertContains(response, f'href="/m/{live.code}"')
        assertContains(response, "Round 3")
        assertContains(response, f'href="/replay/{finished.code}"')
        assertContains(response, ">Winner<", count=1)
        for code in hidden:
            assertNotContains(response, f"/{code}")


def test_a_score_below_zero_has_a_true_minus(client):
    stored_match().match.seats.filter(number=1).update(score=-4)
    assertContains(client.get("/watch/"), '<b class="score">−4</b>')


def test_an_empty_page_says_what_to_do(client):
    assertContains(client.get("/watch/"), "Play a match")


def test_the_most_watched_come_first_and_then_the_newest(client, monkeypatch):
    monkeypatch.setattr(views, "MOST_LIVE", 2)
    watched, _, newest = (table(guest(), guest()) for _ in range(3))
    audience.count_poller(watched, "a spectator")
    assert [each.match.code for each in views.live()] == [watched, newest]
    assertContains(client.get("/watch/"), "1 watching", count=1)


def test_many_matches_make_a_short_list_in_a_few_queries(client, django_assert_max_num_queries):
    ended = {"status": "finished", "round": 11, "deck": "1", "seat_count": 2, "turn_ms": 1000}
    Match.objects.bulk_create(
        Match(code=f"F{age}", ended_at=timezone.now() - timedelta(hours=age), **ended)
        for age in range(50)
    )
    for _ in range(3):
        table(guest(), guest())
    with django_assert_max_num_queries(9):
        response = client.get("/watch/")
    assert [match.code for match in response.context["finished"]] == [f"F{n}" for n in range(20)]


def test_agents_at_practice_do_not_crowd_people_out(monkeypatch):
    for limit in ("MOST_LIVE", "MOST_FINISHED", "FINISHED_SEARCHED"):
        monkeypatch.setattr(views, limit, 4)
    people = guest(), guest()
    finished, live = play_out(table(*people), *people).match, table(guest(), guest())
    agent = SeatRequest(Identity(guest_digest="agent"), "agent", "Drill")
    for _ in range(4):
        table(agent, bots=["random"])
        play_out(table(agent, bots=["random"]), agent)

    assert (views.live()[0].match.code, views.recently_finished()[0]) == (live, finished)
