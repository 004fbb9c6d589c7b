import re

import pytest
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertNotContains

from matches import services
from matches.models import Job
from replay.review.exact import grade_of
from tests.replay.support import BIDS, DECK, analyse, blundered_match, games_of, stored_match
from tests.support.accounts import browser_of, player
from tests.support.tables import account, browser_guest

pytestmark = pytest.mark.django_db

BLUNDER = r"Round 4, stake 0\.\s+The 11 gave a chance of \d+%\. The best card gave \d+%"


def lesson(response, number):
    return re.search(rf'data-lesson="{number}".*?</section>', response.text, re.S)[0]


def test_the_review_opens_at_once_and_fills_in_when_it_has_been_worked_out(client):
    code = blundered_match(browser_guest(client))
    fragment = f"/replay/{code}/estimates?seat=0"
    for words in ("score after each round", "Looking back,", f'hx-get="{fragment}"'):
        assertContains(client.get(f"/replay/{code}"), words)
    assert client.get(fragment).status_code == 204

    analyse(code)
    for response in (client.get(f"/replay/{code}"), client.get(fragment)):
        assert re.search(BLUNDER, strip_tags(response.text))
        assertContains(response, "A good card in")
        assertContains(response, "What changed your chance")
        assertNotContains(response, "hx-get")
        assertNotContains(response, "<i>Bo")


def test_a_player_gets_their_own_story_first_and_anybody_can_read_either_seat(client):
    code = analyse(blundered_match(browser_guest(client, "Ada")))
    page = client.get(f"/replay/{code}").text
    assert page.index("Your match") < page.index('id="replay"')
    assertContains(client.get(f"/replay/{code}?seat=1"), "&lt;i&gt;Bo’s match")
    assertContains(client.get(f"/replay/{code}?seat=2"), "no such seat", status_code=400)

    client.cookies.clear()
    page = client.get(f"/replay/{code}").text
    assert page.index('class="spoiler"') < page.index("Ada’s match")
    assert page.index('class="with-spoiler"') < page.index('id="lessons"')
    assert "What changed Ada’s chance" in page


def test_a_round_has_a_bar_for_each_card_unless_it_is_settled(client):
    response = client.get(f"/replay/{analyse(blundered_match())}")
    assert lesson(response, 4).count("<rect") == 8
    assert "and keep the 11." in lesson(response, 4)
    assert "<b>Lost against perfect play,</b>" in lesson(response, 10)
    assert re.search("(For the score,|Points that) the 5", lesson(response, 10))
    assert not re.search("<rect|Good cards|mistake", lesson(response, 10))


def test_a_lost_match_that_opens_again_says_why(client):
    games = games_of(DECK, *BIDS[:6])
    lost = grade_of(games[-1], 0)
    mine, theirs = games[-1].hands
    slip = next(
        (a, b)
        for a, row in zip(mine, lost["results"], strict=True)
        for b, chance in zip(theirs, row, strict=True)
        if chance > 0.1
    )
    code = blundered_match(bids=[*BIDS[:6], slip])
    services.abandon(code)

    shown = lesson(client.get(f"/replay/{analyse(code)}"), 7)

    assert lost["value"] == 0
    for words in ("Lost against perfect play", "a chance again", "went from 0% to"):
        assert words in shown


def test_no_chance_is_given_in_points(client):
    words = strip_tags(client.get(f"/replay/{analyse(blundered_match())}?seat=0").text)
    for sentence in re.findall(r"[^.>]*\d points?[^.]*", words):
        assert "chance" not in sentence


def test_three_seats_get_the_same_layout_from_what_is_called_an_estimate(client):
    code = stored_match(rounds=1, names=("Ada", "Bo", "Cy")).match.code
    services.abandon(code)
    response = client.get(f"/replay/{analyse(code)}")
    assert lesson(response, 1).count("<rect") == 11
    assertContains(response, "each card’s estimated chance")
    assertNotContains(response, "perfect play")


def test_the_profile_shows_accuracy_and_the_costliest_habit_to_its_owner_alone(client):
    ada = player("Ada")
    assert client.get("/progress/").status_code == 403
    assertContains(browser_of(ada).get("/progress/"), "Finish a two-player match")

    analyse(blundered_match(account(ada)))
    unvisited = blundered_match(account(ada))
    waiting = browser_of(ada).get("/progress/")
    assertContains(waiting, "Checking 1 more match")
    assert Job.objects.get().arguments == {"codes": [unvisited]}

    analyse(unvisited)
    response = browser_of(ada).get("/progress/")
    for words in ("in 2 recent", "Accuracy in each match", "too high for small Lanterns"):
        assertContains(response, words)
    assertNotContains(response, "hx-get")


def test_a_card_has_one_cost_and_a_turning_point_is_one_that_shows(client):
    all_tied = [(card, card) for card in range(1, 12)]
    for bids in (BIDS, all_tied):
        code = blundered_match(bids=bids)
        analyse(code)
        for seat in (0, 1):
            response = client.get(f"/replay/{code}?seat={seat}")

            for each in response.context["review"].lessons:
                own = each.parts[0].hundredths if each.parts else 0
                assert own == (-each.cost if each.kind == "mistake" else 0)
            assert not re.search(r"went from (\S+) to \1[.\s<]", response.text)


def test_the_table_is_told_the_costliest_bid_once_it_is_known(client):
    code = blundered_match(browser_guest(client))
    assert client.get(f"/replay/{code}/costliest").status_code == 204

    analyse(code)
    told = client.get(f"/replay/{code}/costliest")
    assertContains(told, "the 11 for 0, in round 4.")
    assertContains(told, f'href="/replay/{code}/4#lessons"')
