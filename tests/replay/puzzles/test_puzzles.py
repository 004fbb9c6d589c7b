import re
from datetime import UTC, date, datetime, timedelta

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from replay.models import PuzzlePick
from replay.puzzles.daily import puzzle_for
from tests.replay.support import WASTED_BIDS, WASTED_DECK, analyse, blundered_match
from tests.support.accounts import browser_of, player, sign_in
from tests.support.tables import account

pytestmark = pytest.mark.django_db

DAY = date(2026, 12, 26)


@pytest.fixture(autouse=True)
def _today(time_machine, held_worker):
    time_machine.move_to(datetime(2026, 12, 26, 12, tzinfo=UTC))
    yield
    assert held_worker == []


def pick(client, number, *, right):
    options = puzzle_for(DAY, number).options
    card = next(card for card in options.hand if (card in options.good) == right)
    return client.post(f"/puzzles/{DAY}/{number}/bid", {"card": card}, follow=True)


def test_the_answer_comes_only_after_the_pick_and_the_first_pick_stands(client):
    before = client.get("/puzzles/")
    assertContains(before, 'name="card"', count=3)
    assert not re.search(r"bar__|[Gg]ood card|\d%", before.text)

    wrong = pick(client, 1, right=False)
    assertContains(wrong, "A mistake.")
    assertContains(wrong, "<rect", count=3)
    assertContains(pick(client, 1, right=True), "A mistake.")
    assertContains(client.get("/puzzles/"), "<title>Puzzle 2 of 5")

    client.cookies.clear()
    assertNotContains(client.get(f"/puzzles/{DAY}/1"), "<rect")


def test_a_guest_s_day_ends_in_a_result_to_share_which_follows_them_into_an_account(client):
    client.get("/puzzles/")
    for number in range(1, 6):
        assertContains(pick(client, number, right=number != 4), "Right!", count=number != 4)
    shared = "26 Dec 2026\n🏮🏮🏮⛈️🏮 4/5 · 1-day streak\nhttp://testserver/puzzles/</p>"
    result = client.get("/puzzles/")
    assertContains(result, shared)
    assert re.search(r"New puzzles in (12\shours|11\shours, 59\sminutes)\.", result.text)

    ada = player("Ada")
    pick(browser_of(ada), 1, right=False)
    sign_in(client, "Ada")
    assertContains(browser_of(ada).get("/puzzles/"), "3 of 5 right")
    assert PuzzlePick.objects.count() == 5


def test_a_set_that_midnight_cuts_short_is_offered_and_still_counts(client, time_machine):
    time_machine.move_to(datetime(2026, 12, 26, 23, 58, tzinfo=UTC))
    client.get("/puzzles/")
    for number in (1, 2, 3):
        pick(client, number, right=True)

    time_machine.shift(timedelta(minutes=4))
    assertContains(client.get("/puzzles/"), f'href="/puzzles/{DAY}/4">Finish the puzzles of 26 ')
    pick(client, 4, right=True)
    assertContains(pick(client, 5, right=False), f'href="/puzzles/{DAY}/"')
    assertContains(client.get(f"/puzzles/{DAY}/"), "4 of 5 right")
    assertContains(client.get("/puzzles/"), "1-day streak")
    assertNotContains(client.get("/puzzles/"), "Finish the puzzles")


@pytest.mark.parametrize(
    ("offset", "day"), [("720", 27), ("-720", 26), ("9999", 26), ("", 26), ("1e3", 26), ("²", 26)]
)
def test_the_day_is_the_browser_s_own_if_it_names_a_real_zone(client, offset, day):
    client.cookies["utc_offset"] = offset
    assert client.get("/puzzles/").context["day"] == date(2026, 12, day)


def test_every_past_day_opens_and_is_listed(client):
    client.get("/puzzles/")
    pick(client, 1, right=True)
    for path in ("2026-12-24/1", "1999-01-01/5", "0001-01-01/", "past/?to=0001-01-02"):
        assert client.get(f"/puzzles/{path}").status_code == 200
    listed = client.get("/puzzles/past/")
    for words in ("1 answered", 'href="/puzzles/2026-11-29/"', 'href="?to=2026-11-28"'):
        assertContains(listed, words)


def test_what_is_no_puzzle_or_no_card_is_refused_with_the_reason(client):
    assertContains(client.post(f"/puzzles/{DAY}/1/bid", {"card": "x"}), "cards:", status_code=400)
    for path, words in [
        ("2026-12-27/1", "their day begins"),
        ("more/2026-12-27/1", "their day begins"),
        ("soon/1", "no such puzzle"),
        ("20261226/1", "no such puzzle"),
        ("past/?to=2026-02-30", "no such puzzle"),
        (f"{DAY}/0", "no such puzzle"),
        (f"{DAY}/6", "no such puzzle"),
    ]:
        assertContains(client.get(f"/puzzles/{path}"), words, status_code=404)


def test_the_question_allows_for_a_puzzle_that_can_only_be_drawn(client, time_machine):
    time_machine.shift(timedelta(days=3))
    assert puzzle_for(date(2026, 12, 29), 1).grade["value"] <= 0.5
    assertContains(client.get("/puzzles/"), "A draw counts as half a win")


def test_a_player_practises_their_own_costliest_bids_and_nobody_else_s(client):
    ada = player("Ada")
    code, running = analyse(blundered_match(account(ada))), blundered_match(account(ada), rounds=5)
    assert client.get("/puzzles/mine/").url.startswith("/accounts/login/")
    client.force_login(ada)
    url = f"/puzzles/mine/{code}/4"
    assertContains(client.get("/puzzles/mine/"), f'href="{url}"')
    assertNotContains(client.get(url), "<rect")
    assertContains(client.post(f"{url}/bid", {"card": 4}, follow=True), "Right!")

    assertContains(client.get(f"/puzzles/mine/{code}/11"), "no such puzzle", status_code=404)
    assert client.get(f"/puzzles/mine/{running}/4").status_code == 404
    assert browser_of(player("Bo")).get(url).status_code == 404


def test_the_worst_bids_quote_no_chance_for_a_sure_win_that_was_given_up():
    ada = player("Ada")
    analyse(blundered_match(account(ada), bids=WASTED_BIDS, deck=WASTED_DECK))
    page = browser_of(ada).get("/puzzles/mine/")
    assertContains(page, "The 11 gave up a sure win.")
    assertNotContains(page, "The best card gave 100%")
    assertNotContains(page, "Good card")
