import json
import re
import subprocess
import sys

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from matches import services
from matches.game.words import explain_round
from matches.models import Match
from matches.records.snapshot import load
from tests.replay.support import stored_match
from tests.support.server import ROOT
from tests.support.tables import browser_guest, guest, play_out, play_round, table

pytestmark = pytest.mark.django_db


def shown(response):
    """The round in view, without the templates that hold the others."""
    return re.sub(r"<template.*?</template>", "", response.text, flags=re.S)


def test_each_round_has_an_address_and_a_title(client):
    snapshot = stored_match()
    code, fifth = snapshot.match.code, snapshot.state(None)["rounds"][4]
    response = client.get(f"/replay/{code}/5")
    sentence = explain_round(fifth, ["Ada", "Bo"], is_last=False)
    assertContains(response, "<title>Replay: Ada v Bo, round 5 ·")
    assert f"Round 5</span> {sentence}" in shown(response)
    for control, number in {"first": 1, "back": 4, "next": 6, "last": 11}.items():
        assertContains(response, f'id="{control}" class="button" href="/replay/{code}/{number}"')


def test_a_slide_shows_ties_the_pot_hands_and_auto_plays(client):
    ada, bo = guest("Ada"), guest("Bo")
    code = table(ada, bo)
    play_round(code, [ada, bo], [7, 7])
    services.place_bid(code, ada.identity, 2, 1)
    services.play_turn_now(code)
    first, second = (shown(client.get(f"/replay/{code}/{number}")) for number in (1, 2))
    assert first.count("bid--cancelled") == 2
    assert "Empty pot" in first
    assert "Pot <b>" in second
    assert "Holds 2, 3, 4, 5, 6, 8, 9, 10, 11" in second
    assert (first.count("bid__auto"), second.count("bid__auto")) == (0, 1)


def test_a_code_is_read_in_any_case_with_or_without_a_slash(client):
    code = stored_match(rounds=2).match.code
    for typed, proper in [(f"{code.lower()}/", code), (f"{code.lower()}/2/", f"{code}/2")]:
        assert client.get(f"/replay/{typed}").url == f"/replay/{proper}"
    assertContains(client.get("/replay/nope"), "No table has that code", status_code=404)


@pytest.mark.parametrize("number", [0, 3, 10**30])
def test_a_round_that_is_not_resolved_is_not_found(client, number):
    response = client.get(f"/replay/{stored_match(rounds=2).match.code}/{number}")
    assertContains(response, "No such round", status_code=404)


def test_a_running_match_looks_the_same_whatever_its_secrets(client):
    ada, bo = guest("Ada"), guest("Bo")
    code = table(ada, bo)
    play_round(code, [ada, bo], [7, 3])
    match = services.place_bid(code, ada.identity, 2, 9).match
    page = client.get(f"/replay/{code}").text

    deck = [*match.prizes[:1], *reversed(match.prizes[1:])]
    Match.objects.update(deck=",".join(map(str, deck)), salt="0" * 32)
    load(code).seats[0].moves.filter(round=2).update(card=1)

    assert client.get(f"/replay/{code}").text == page
    assert not re.search("Looking back,|perfect play|Try again", page)
    log = client.get(f"/replay/{code}/log.json").json()
    assert (log["deck"], log["salt"], len(log["rounds"])) == (None, None, 1)
    assertContains(client.get(f"/replay/{code}/estimates"), "has a review", status_code=409)


def test_an_abandoned_match_replays_as_far_as_it_went(client):
    code = stored_match(rounds=3).match.code
    services.abandon(code)
    response = client.get(f"/replay/{code}")
    assertContains(response, "<template", count=3)
    for words in ("was abandoned", "Looking back,", "The deck matches"):
        assertContains(response, words)


def test_it_says_from_when_a_bot_played_a_seat(client):
    ada, bo = guest("Ada"), guest("Bo")
    code = table(ada, bo)
    services.hand_to_bot(code, play_out(code, ada, bo, rounds=3).seats[1].pk)
    play_round(code, [ada], [hand[0] for hand in load(code).game.hands])
    assertContains(client.get(f"/replay/{code}"), "for Bo from round 4.")
    before, after = (shown(client.get(f"/replay/{code}/{each}")) for each in (3, 4))
    assert ["Played by Moth" in page for page in (before, after)] == [False, True]
    assert [page.count("face--bot") for page in (before, after)] == [0, 2]


def test_no_round_but_the_last_gives_away_the_result_or_a_later_round(client):
    code = stored_match(names=("سارة", "Bo")).match.code
    first, last = (shown(client.get(f"/replay/{code}/{number}")) for number in (1, 11))
    in_view, _ = first.split('<details class="spoiler">')
    assert in_view.count('<th scope="row">') == 1
    assert not re.search("wins|Winner", in_view)
    assert re.search(r'replay__outcome">.*سارة.* wins', last)


def test_a_player_is_shown_the_commitment_during_play(client):
    code = table(browser_guest(client), guest())
    assertContains(client.get(f"/m/{code}"), load(code).state(None)["commitment"])


def test_a_match_with_no_rounds_says_why_there_is_nothing_to_see(client):
    waiting, playing = table(guest(), seats=2), table(guest(), guest())
    assertContains(client.get(f"/replay/{waiting}"), "after it is played")
    assertContains(client.get(f"/replay/{playing}"), "Nothing to replay")
    for code in (waiting, playing):
        services.abandon(code)
        assertContains(client.get(f"/replay/{code}"), "No round was played")
        assert client.get(f"/replay/{code}/estimates").status_code == 409


def test_a_deck_changed_after_the_start_is_called_out(client):
    match = stored_match().match
    assertContains(client.get(f"/replay/{match.code}"), "The deck matches the commitment")
    Match.objects.update(deck=",".join(map(str, reversed(match.prizes))))
    assertContains(client.get(f"/replay/{match.code}"), "The deck does not match")


def test_the_documented_check_prints_the_commitment_shown_during_play(client, tmp_path):
    snapshot = stored_match(rounds=1, names=("美咲", "Zoë"))
    code = snapshot.match.code
    services.abandon(code)
    download = client.get(f"/replay/{code}/log.json")
    assert download["Content-Disposition"] == f'attachment; filename="lantern-{code}.json"'
    assert json.loads(download.content) == load(code).log()
    (tmp_path / "lantern-K7MQ4.json").write_bytes(download.content)

    line = re.search(r"^python3 (.+)$", (ROOT / "docs/replays.md").read_text(), re.M)[1]
    command = f'"{sys.executable}" {line}'
    printed = subprocess.check_output(command, shell=True, cwd=tmp_path, text=True)
    assert printed.strip() == snapshot.state(None)["commitment"]


def test_names_stay_text(client):
    code = stored_match(names=('"><i>Ada', "Bo")).match.code
    for path in (f"/replay/{code}", "/watch/"):
        assertNotContains(client.get(path), "<i>Ada")
        assertContains(client.get(path), "&lt;i&gt;Ada")
