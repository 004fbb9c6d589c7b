import re
from datetime import UTC, date, datetime, timedelta

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from bots import solve
from matches.identity.players import Identity
from replay import worker
from replay.models import PuzzlePick
from replay.playback import view_of
from replay.puzzles import picks
from replay.puzzles.daily import LEVELS, puzzle_for
from tests.replay.support import analyse, blundered_match
from tests.support.accounts import browser_of, player, sign_in
from tests.support.tables import account

pytestmark = pytest.mark.django_db

DAY = date(2026, 12, 26)


@pytest.fixture(autouse=True)
def _today(time_machine, inline_worker):
    time_machine.move_to(datetime(2026, 12, 26, 12, tzinfo=UTC))


def pick(client, number, *, right):
    options = worker.ask(puzzle_for, DAY, number).options
    card = next(card for card in options.hand if (card in options.good) == right)
    return client.post(f"/puzzles/{DAY}/{number}/bid", {"card": card}, follow=True)


def test_each_day_has_its_own_five_in_which_a_few_cards_are_right_and_the_rest_clearly_cost():
    for number, level in enumerate(LEVELS, 1):
        puzzle = worker.ask(puzzle_for, DAY, number)
        solution = solve(view_of(puzzle.game, puzzle.seat))
        right = [card for card, share in solution.mix.items() if share]
        costs = [
            solution.value - each for card, each in solution.cards.items() if card not in right
        ]
        assert right == puzzle.options.good
        assert len(costs) >= len(right)
        assert min(costs) > level.clear_cost - 1e-5
    assert puzzle_for(DAY, 1) == puzzle_for(DAY, 1) != puzzle_for(DAY + timedelta(1), 1)


def test_the_answer_comes_only_after_the_pick_and_the_first_pick_stands(client):
    before = client.get("/puzzles/")
    assertContains(before, 'name="card"', count=3)
    assert not re.search(r"bar__|[Gg]ood card|\d%", before.text)

    wrong = pick(client, 1, right=False)
    assertContains(wrong, "Not that one.")
    assertContains(wrong, "<rect", count=3)
    assertContains(pick(client, 1, right=True), "Not that one.")
    assertContains(client.get("/puzzles/"), "<title>Puzzle 2 of 5")

    client.cookies.clear()
    assertNotContains(client.get(f"/puzzles/{DAY}/1"), "<rect")


def test_a_guest_s_day_ends_in_a_result_to_share_which_follows_them_into_an_account(client):
    client.get("/puzzles/")
    for number in range(1, 6):
        assertContains(pick(client, number, right=number != 4), "Right!", count=number != 4)
    shared = "26 Dec 2026\n🏮🏮🏮⛈️🏮 4/5, 1-day streak\nhttp://testserver/puzzles/</p>"
    result = client.get("/puzzles/")
    assertContains(result, shared)
    assert re.search(r"new ones come in (12\shours|11\shours, 59\sminutes)\.", result.text)

    ada = player("Ada")
    pick(browser_of(ada), 1, right=False)
    sign_in(client, "Ada")
    assertContains(browser_of(ada).get("/puzzles/"), "3 of 5 right")
    assert PuzzlePick.objects.count() == 5


@pytest.mark.parametrize(
    ("days_ago", "streak"), [([], 0), ([0, 1, 2], 3), ([1, 2], 2), ([0, 2, 3], 1), ([2, 3], 0)]
)
def test_a_streak_counts_whole_days_in_a_row_up_to_today_or_yesterday(days_ago, streak):
    guest = Identity(guest_digest="a")
    for ago in range(5):
        for number in range(1, 6 if ago in days_ago else 5):
            picks.save_pick(guest, DAY - timedelta(ago), number, 1, is_right=False)
    assert picks.streak(guest, DAY) == streak


def test_midnight_loses_no_pick_and_no_other_day_can_be_opened(client, time_machine):
    client.get("/puzzles/")
    assertContains(client.post(f"/puzzles/{DAY}/1/bid", {"card": "x"}), "you hold", status_code=400)
    for path in ("2026-12-27/1", "2026-12-24/1", "soon/1", f"{DAY}/0", f"{DAY}/6"):
        assertContains(client.get(f"/puzzles/{path}"), "today and yesterday", status_code=404)
    time_machine.shift(timedelta(days=1))
    assertContains(pick(client, 1, right=True), "Right!")


def test_a_page_waits_for_a_busy_worker_which_is_asked_once(client, held_worker, monkeypatch):
    for _ in range(2):
        assert client.get("/puzzles/")["Refresh"] == "1"
    monkeypatch.setattr(worker, "MOST_QUEUED", 1)
    assert client.get(f"/puzzles/{DAY}/2")["Refresh"] == "1"
    assert len(held_worker) == 1
    assertContains(client.post(f"/puzzles/{DAY}/1/bid", {"card": 2}), "not saved", status_code=503)


def test_a_player_practises_their_own_costliest_bids_and_nobody_else_s(client):
    ada = player("Ada")
    code, running = analyse(blundered_match(account(ada))), blundered_match(account(ada), rounds=5)
    assert client.get("/puzzles/mine/").url.startswith("/accounts/login/")
    client.force_login(ada)
    url = f"/puzzles/mine/{code}/4"
    assertContains(client.get("/puzzles/mine/"), f'href="{url}"')
    assertNotContains(client.get(url), "<rect")
    assertContains(client.post(f"{url}/bid", {"card": 4}, follow=True), "Right!")

    assertContains(client.get(f"/puzzles/mine/{code}/11"), "makes no puzzle", status_code=404)
    assert client.get(f"/puzzles/mine/{running}/4").status_code == 404
    assert browser_of(player("Bo")).get(url).status_code == 404
