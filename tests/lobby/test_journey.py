"""The path of house bots, and the home page of somebody who has been here."""

import pytest
from django.utils import timezone

from lobby.journey import journey_of
from matches.models import Seat
from replay.puzzles.picks import save_pick
from tests.support.tables import browser_guest, guest, play_out, table
from tests.support.visitor import PASSWORD

pytestmark = pytest.mark.django_db


def play(player, *bots, winner=0):
    code = table(player, bots=bots)
    play_out(code, player, winner=winner)
    return code


def next_for(player):
    bot = journey_of(player.identity).next_bot
    return bot and bot.name


def test_the_next_bot_follows_the_strongest_beaten_and_then_those_passed_by():
    player, seen = guest(), []
    for strategy in ("random", "house", "perfect", "master", "rank-match", "counter"):
        seen.append(next_for(player))
        play(player, strategy)

    assert seen == ["Firefly", "Cricket", "Owl", "Owl", "Cricket", "Magpie"]
    assert next_for(player) is None


def test_only_a_win_alone_against_one_bot_counts():
    player, friend = guest(), guest("Friend")
    play(player, "random", winner=1)
    play(player, "random", winner=None)
    play(player, "random", "house")
    play_out(table(player, friend, bots=["random"]), player, friend)
    handed_over = table(player, friend)
    play_out(handed_over, player, friend)
    Seat.objects.filter(match__code=handed_over, number=1).update(
        kind="bot", strategy="master", bot_from_round=11
    )
    play(friend, "house")
    assert journey_of(player.identity).beaten == set()

    play(player, "counter", "counter", "counter")
    assert journey_of(player.identity).beaten == {"counter"}


def test_a_stranger_is_offered_the_tutorial_and_the_easiest_bot(client):
    page = client.get("/")

    assert ("Learn in two minutes" in page.text, "Today’s puzzles" in page.text) == (True, False)
    assert page.context["quick_play_form"]["strategy"].value() == "random"


@pytest.mark.parametrize(
    ("winner", "result", "next_bot"),
    [(0, "You won", "Cricket"), (1, "You lost", "Firefly"), (None, "You shared", "Firefly")],
)
def test_the_home_page_knows_a_guest_and_then_their_account(client, winner, result, next_bot):
    player = browser_guest(client)
    code = play(player, "random", winner=winner)
    for number in range(1, 6):
        save_pick(player.identity, timezone.now().date(), number, 1, number > 2)
    pages = [client.get("/").text]
    fields = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/accounts/signup/", fields).status_code == 302
    pages.append(client.get("/").text)

    for page in pages:
        for words in (result, f"Next to beat: {next_bot}", "Right: 3 of 5 · 1-day streak", code):
            assert words in page
        assert "Learn in two minutes" not in page


@pytest.mark.parametrize(
    ("strategy", "winner", "said"),
    [
        ("random", 0, {"Next: Cricket"}),
        ("master", 0, {"Play Sphinx"}),
        ("perfect", 0, set()),
        ("random", None, {"does not count as beating"}),
        ("counter", 1, {"A hint about Magpie", "worst bid"}),
    ],
)
def test_the_end_of_a_match_says_what_is_next_to_its_player_alone(client, strategy, winner, said):
    code = play(browser_guest(client), strategy, winner=winner)
    steps = ("Next: Cricket", "Play Sphinx", "A hint about Magpie", "worst bid")
    steps += ("does not count as beating",)

    assert {step for step in steps if step in client.get(f"/m/{code}").text} == said
    client.cookies.clear()
    assert not any(step in client.get(f"/m/{code}").text for step in steps)
