import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from bots.hosting.trial import Trial
from bots.loading import load_function
from lobby.workshop import hosting, reports, versions
from lobby.workshop.models import Report, Version
from lobby.workshop.opponents import OPPONENTS, STARTERS
from matches.game.playback import view_of
from matches.game.rules import PRIZES, Game
from matches.identity.players import Identity
from matches.models import Agent
from matches.runtime import database
from tests.support.accounts import agent_of, browser_of, sign_up
from tests.support.sources import BROKEN, COUNTER, HIGHEST, LOWEST, doing

pytestmark = pytest.mark.django_db

AUTHOR = Identity(guest_digest="author")


def report_on(source, against, seed=1, games=100):
    trial = Trial(source, against, games, seed)
    while not trial.is_over:
        trial.play_a_batch()
    version = versions.save(AUTHOR, "tab", 0, source, is_final=True)
    return reports.Reading(reports.keep(version, trial))


@pytest.mark.parametrize(("starter", "against"), list(zip(STARTERS, OPPONENTS, strict=False)))
def test_each_starter_beats_the_opponent_in_its_place_and_runs_in_the_kit(
    starter, against, tmp_path
):
    report = report_on(starter.source, against, games=300).report

    assert (report.has_beaten, report.faults) == (True, 0)
    (tmp_path / "bot.py").write_text(starter.source)
    assert load_function(f"{tmp_path}/bot.py")(view_of(Game.deal(4, PRIZES), 2)) in range(1, 12)


def test_a_change_is_called_real_only_when_luck_would_not_explain_it():
    first = STARTERS[0].source
    bolder = first.replace("stake + 2", "stake + 4")
    sources = first, bolder, BROKEN, f"{bolder}# the same bot\n", first

    found = [report_on(each, "rank-match", seed).comparison for seed, each in enumerate(sources)]

    assert [each and each.verdict for each in found] == [None, "better", None, "unclear", "worse"]


def test_a_test_shows_its_result_and_a_lost_game_to_its_author_alone(client, send):
    answer = send(
        "/bots/test", doing("print('<b>')", "return min(state['you']['hand'])"), against="house"
    )

    report = Report.objects.get()
    assert (report.games, report.has_beaten) == (100, False)
    for shown in (answer.text, client.get("/bots/").text):
        assert f"Lost <b>{report.lost}</b>" in shown
        assert "&lt;b&gt;" in shown
    lost = client.get(f"/bots/reports/{report.pk}/lost").text
    assert lost.count('class="lost-game__round"') == 11
    assert Client().get(f"/bots/reports/{report.pk}/lost").status_code == 404
    assert "print(" not in Client().get("/bots/versions").text


def test_a_source_that_does_not_load_is_kept_and_marked_at_its_line(client, send):
    answer = send("/bots/test", "\r\ndef choose(state)\r\n")

    assert (answer.status_code, 'data-line="2"' in answer.text) == (422, True)
    assert client.get("/bots/").context["source"] == "\ndef choose(state)\n"


def test_a_bot_that_plays_no_card_of_its_own_gets_no_result(send):
    answer = send("/bots/test", BROKEN)

    assert "It played no card of its own" in answer.text
    assert "Won" not in answer.text


def test_the_longest_source_is_taken_in_any_script_and_a_longer_is_refused(send):
    longest = (LOWEST + "#").ljust(20_000, "\N{IZAKAYA LANTERN}")

    assert send("/bots/save", longest).status_code == 200
    assert "at most 20,000" in send("/bots/save", longest + "x").json()["refusal"]


@pytest.mark.django_db(transaction=True)
def test_work_follows_a_guest_into_an_account_and_not_out_of_it(client, send):
    send("/bots/save", HIGHEST)

    sign_up(client, "Ada")
    assert client.get("/bots/").context["source"] == HIGHEST
    client.post("/accounts/logout/")

    assert client.get("/bots/").context["source"] == STARTERS[0].source


def test_publishing_keeps_the_code_that_it_replaces_and_needs_a_bot_that_plays(ada, send):
    own, wisp = browser_of(ada), agent_of(ada, "Wisp")
    hosting.host(wisp, COUNTER)

    assert send("/bots/publish", BROKEN, own, agent="Wisp").status_code == 422
    assert Agent.objects.get().program.source == COUNTER
    send("/bots/publish", LOWEST, own, agent="Wisp")

    assert [each.source for each in Version.objects.all()] == [LOWEST, COUNTER, BROKEN]


def test_publishing_registers_a_new_name_and_is_safe_to_repeat(ada, bea, send):
    own, other = browser_of(ada), browser_of(bea)

    answers = [send("/bots/publish", s, own, agent="wisp ").text for s in (LOWEST, LOWEST, HIGHEST)]

    assert [re.search(r"as version (\d)", each)[1] for each in answers] == ["1", "1", "2"]
    assert Agent.objects.online().get().program.source == HIGHEST
    assert "has that name already" in send("/bots/publish", LOWEST, other, agent="Wisp").text
    assert "Sign in to publish" in send("/bots/publish", LOWEST, agent="Other").text
    assert other.post(f"/bots/unhost/{Agent.objects.get().pk}").status_code == 404
    own.post(f"/bots/unhost/{Agent.objects.get().pk}")
    assert not Agent.objects.online().exists()


def test_with_hosting_off_the_page_is_the_guide_and_nothing_runs(client, send, settings):
    settings.HOSTING = False

    page = client.get("/bots/").text

    assert ("On your own computer" in page, "<textarea" in page) == (True, False)
    assert "does not run other people" in send("/bots/test", LOWEST).text
    assert not Version.objects.exists()


def test_only_a_guest_who_has_long_been_away_loses_their_versions(ada, time_machine):
    for author in (AUTHOR, Identity(user_id=ada.pk), Identity(guest_digest="gone")):
        versions.save(author, "old", 1, LOWEST)
    time_machine.move_to(timezone.now() + timedelta(days=91))
    versions.save(AUTHOR, "new", 1, HIGHEST)

    versions.prune()

    assert (Version.objects.count(), versions.of(AUTHOR).count()) == (3, 2)


def test_a_guest_who_signs_in_as_their_versions_are_pruned_keeps_them(
    ada, time_machine, monkeypatch
):
    versions.save(AUTHOR, "old", 1, LOWEST)
    time_machine.move_to(timezone.now() + timedelta(days=91))
    on_writer = database.on_writer

    def after_signing_in(*args):
        Version.objects.update(user=ada, guest_digest=None)
        return on_writer(*args)

    monkeypatch.setattr(database, "on_writer", after_signing_in)

    versions.prune()

    assert Version.objects.get().user == ada


def test_the_oldest_versions_go_but_a_win_stays(monkeypatch):
    monkeypatch.setattr(versions, "MOST_KEPT", 2)
    report_on(STARTERS[0].source, "random")

    for number in range(4):
        versions.save(AUTHOR, str(number), 1, f"# {number}")

    assert [each.source for each in versions.of(AUTHOR)] == ["# 3", "# 2", STARTERS[0].source]
