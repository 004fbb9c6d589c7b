import re

import pytest
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertNotContains

from matches import services
from replay.review import analyses
from tests.replay.support import analyse, blundered_match, stored_match
from tests.support.accounts import browser_of, player
from tests.support.tables import account, browser_guest

pytestmark = pytest.mark.django_db

BLUNDER = r"Round 4: (\S+) 11 on a 0 cost \d+ points of winning chance\. The good card was 4"


def lesson(response, number):
    return re.search(rf'data-lesson="{number}".*?</section>', response.text, re.S)[0]


def test_the_review_opens_at_once_and_fills_in_when_it_has_been_worked_out(client):
    code = blundered_match(browser_guest(client))
    fragment = f"/replay/{code}/estimates?seat=0"
    for words in ("Scores after each round", "Hindsight", f'hx-get="{fragment}"'):
        assertContains(client.get(f"/replay/{code}"), words)
    assert client.get(fragment).status_code == 204

    analyse(code)
    for response in (client.get(f"/replay/{code}"), client.get(fragment)):
        assert re.search(BLUNDER, strip_tags(response.text))[1] == "your"
        assertContains(response, "Each seat starts at 50%.")
        assertNotContains(response, "hx-get")
        assertNotContains(response, "<i>Bo")


def test_a_player_gets_their_own_story_first_and_anybody_can_read_either_seat(client):
    code = analyse(blundered_match(browser_guest(client, "Ada")))
    page = client.get(f"/replay/{code}").text
    assert page.index("Your match") < page.index('id="replay"')
    assertContains(client.get(f"/replay/{code}?seat=1"), "&lt;i&gt;Bo</bdi>’s match")
    assertContains(client.get(f"/replay/{code}?seat=2"), "seats 0 to 1", status_code=400)

    client.cookies.clear()
    page = client.get(f"/replay/{code}").text
    assert page.index('class="spoiler"') < page.index("Ada</bdi>’s match")
    assert re.search(BLUNDER, strip_tags(page))[1] == "Ada’s"


def test_a_round_has_a_bar_for_each_card_unless_it_is_settled(client):
    response = client.get(f"/replay/{analyse(blundered_match())}")
    assert lesson(response, 4).count("<rect") == 8
    assert "needed for the +8 still to come" in lesson(response, 4)
    assert "<b>Settled.</b>" in lesson(response, 10)
    assert not re.search("<rect|Good cards|mistake", lesson(response, 10))


def test_three_seats_get_the_same_layout_from_what_is_called_an_estimate(client):
    code = stored_match(rounds=1, names=("Ada", "Bo", "Cy")).match.code
    services.abandon(code)
    response = client.get(f"/replay/{analyse(code)}")
    assert lesson(response, 1).count("<rect") == 11
    assertContains(response, "Each card’s estimated chance")
    assertNotContains(response, "perfect play")


def test_the_profile_shows_accuracy_and_the_costliest_habit_to_its_owner_alone(client, monkeypatch):
    ada, asked = player("Ada"), []
    monkeypatch.setattr(
        analyses, "estimates_for", lambda snapshot, **_: asked.append(snapshot.match.code)
    )
    assert client.get("/progress/").status_code == 403
    assertContains(browser_of(ada).get("/progress/"), "Finish a two-seat match")

    analyse(blundered_match(account(ada)))
    unvisited = blundered_match(account(ada))
    waiting = browser_of(ada).get("/progress/")
    assertContains(waiting, "Going through 1 more match")
    assert asked == [unvisited]

    analyse(unvisited)
    response = browser_of(ada).get("/progress/")
    for words in ("over 2 recent", "Accuracy, match by match", "too high for small Lanterns"):
        assertContains(response, words)
    assertNotContains(response, "hx-get")
