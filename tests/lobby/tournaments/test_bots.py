"""Bots that are handed in, and the projector's featured table."""

import io
import json
import re
from dataclasses import replace
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from lobby.accounts import lifecycle
from lobby.accounts.models import User
from lobby.tournaments import featured
from lobby.tournaments.models import Tournament
from lobby.tournaments.services import entries, organising
from lobby.workshop import hosting
from matches import services
from matches.identity.seat_requests import SeatRequest
from matches.models import Program
from matches.records.snapshot import load
from tests.lobby.accounts.test_nothing_is_left import tables_that_hold
from tests.lobby.tournaments.support import enter, next_round, page, phone_in, post, start
from tests.lobby.workshop.support import settled
from tests.support.accounts import agent_of, browser_of, sign_up
from tests.support.sources import BROKEN, HIGHEST, LOWEST, bids_of, doing
from tests.support.tables import guest

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def open_to_bots(tournament):
    organising.amend(tournament.code, entry="both")


def hand_in(tournament, name, source, pupil=None):
    pupil = pupil or Client()
    pupil.get(f"/t/{tournament.code}/workshop")
    form = {"source": source, "tab": "tab", "edit": 0, "name": name}
    pupil.answer = pupil.post(f"/t/{tournament.code}/workshop/enter", form)
    return pupil


def play_round(tournament):
    return [settled(table.code) for table in next_round(tournament)]


def test_a_guests_bot_plays_without_them_and_only_they_and_the_organiser_see_its_fault(
    client, tournament
):
    assert "The organiser can read its code" in page(Client(), tournament)
    ada, bo = hand_in(tournament, "Ada", LOWEST), hand_in(tournament, "Bo", BROKEN)
    assert "No bot has made a mistake" not in page(client, tournament, "manage")

    [match] = play_round(tournament)

    assert match.is_over
    assert not any(seat.guest_digest for seat in match.seats)
    assert "<b>Bo</b>: 11 mistakes" in page(client, tournament, "manage")
    assert "AttributeError" in page(bo, tournament, "workshop/faults")
    for route in ("", "workshop/faults", "projector", "manage", "manage/regions", "bots.zip"):
        assert "AttributeError" not in page(ada, tournament, route)
    assert ada.get(f"/t/{tournament.code}/bots.zip").status_code == 403

    hand_in(tournament, "", HIGHEST, bo)
    [match] = play_round(tournament)

    seat = next(seat.number for seat in match.seats if seat.name == "Bo")
    assert bids_of(match.state(None), seat) == list(range(11, 0, -1))
    assert "No bot has made a mistake" in page(client, tournament, "manage")
    post(client, tournament, "finish")
    assert "Your bot, to download" in page(bo, tournament, "regions")


def test_under_made_up_names_the_organiser_knows_whose_bot_each_is(client, tournament):
    entries.make_up_names(tournament)
    pupil = hand_in(tournament, "", LOWEST)
    assert "Type your name" in pupil.answer.text
    assert not tournament.entrants.exists()
    hand_in(tournament, "Adaline", LOWEST, pupil)
    hand_in(tournament, "", doing("return '<i>'"), pupil)
    hand_in(tournament, "Boris", LOWEST)

    play_round(tournament)

    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "fr"
    faulty = page(client, tournament, "manage").split('id="bots-heading"')[1].split("</section>")[0]
    assert ("Adaline" in faulty, "Boris" in faulty) == (True, False)
    assert "<code>&#x27;&lt;i&gt;&#x27;</code>" in faulty
    assert "which is no card" not in faulty


def test_a_person_who_plays_cannot_enter_a_bot_too(tournament):
    phone = hand_in(tournament, "", LOWEST, phone_in(tournament, "Ada"))

    assert "cannot enter a bot too" in phone.answer.text
    assert not Program.objects.exists()


def test_the_league_grades_the_zip_whatever_the_names(client, tournament, ada, tmp_path, capsys):
    names = ["../Ada", "Ada!", "random", "__init__", "李 明", "🏮", "house", "setup", "test_bo"]
    for name in names:
        entries.join_with_source(tournament.code, guest(name), LOWEST)
    hosting.host(wisp := agent_of(ada, "Wisp"), HIGHEST)
    enter(tournament, wisp)

    packed = client.get(f"/t/{tournament.code}/bots.zip").content
    (tmp_path / "bots.zip").write_bytes(packed)
    call_command("league", tmp_path / "bots.zip", "--games=2", "--json", f"--out={tmp_path}/out")

    archive = ZipFile(io.BytesIO(packed))
    assert {archive.read(name).decode() for name in archive.namelist()} == {LOWEST}
    graded = json.loads(capsys.readouterr().out)
    assert (len(graded["standings"]), graded["not_loaded"]) == (len(names), [])


def test_a_hosted_agent_that_its_owner_enters_is_played_by_the_server(tournament, ada):
    hosting.host(wisp := agent_of(ada, "Wisp"), LOWEST)
    enter(tournament, wisp)
    hand_in(tournament, "Bo", LOWEST)

    assert play_round(tournament)[0].is_over


def test_the_server_takes_over_an_entry_whose_program_has_stopped_since(tournament, ada):
    wisp = agent_of(ada, "Wisp")
    from_a_computer = replace(SeatRequest.for_agent(wisp), token_proof="proof")
    entries.leave(entries.join(tournament.code, from_a_computer))
    hosting.host(wisp, LOWEST)
    hand_in(tournament, "Bo", LOWEST)

    assert "is in the tournament" in post(browser_of(ada), tournament, "agents", agent="Wisp")

    assert play_round(tournament)[0].is_over


def test_the_pause_leaves_the_projector_time_for_published_agents_too(tournament, ada, bea):
    organising.amend(tournament.code, pause_ms=10_000)
    for owner in (ada, bea):
        hosting.host(agent := agent_of(owner, f"{owner} bot"), LOWEST)
        enter(tournament, agent)
    began = timezone.now()

    play_round(tournament)

    assert Tournament.objects.get().next_round_at > began + featured.LENGTH + timedelta(seconds=4)


def test_an_entry_outlasts_pruning_and_goes_with_the_account_that_it_joined(
    tournament, time_machine
):
    pupil = hand_in(tournament, "Quill", f"{LOWEST}# quill")
    hand_in(tournament, "Bo", LOWEST)
    play_round(tournament)
    sign_up(pupil, "Ada")
    time_machine.move_to(timezone.now() + timedelta(days=8))
    hosting.prune()
    assert Program.objects.count() == 2

    lifecycle.delete_account(User.objects.get())

    assert tables_that_hold("quill") == set()


def region(html, name):
    return html.split(f'id="{name}"')[1].split('class="region ')[1]


def test_the_projector_plays_a_match_out_before_it_moves_the_standings(
    client, tournament, time_machine
):
    organising.amend(tournament.code, rounds=2, pause_ms=10_000)
    time_machine.move_to(timezone.now(), tick=False)
    for name, source in (("Ada", LOWEST), ("Bo", HIGHEST)):
        hand_in(tournament, name, source)

    for number in (1, 2):
        [match] = play_round(tournament)
        if number == 1:
            assert Tournament.objects.get().next_round_at > timezone.now() + featured.LENGTH
        for resolved in match.game.rounds:
            time_machine.shift(featured.PACE)
            shown = page(client, tournament, "projector")
            cards = re.findall(r"</i>(\d+)</span>", region(shown, "turned"))
            assert cards == list(map(str, resolved.bids))
            assert region(shown, "board").count(f'"soft">{number - 1}</small><b>') == 2
            assert "Podium" not in shown
        time_machine.shift(2 * featured.PACE)
        shown = page(client, tournament, "projector")
        assert region(shown, "board").count(f'"soft">{number}</small><b>') == 2
    assert "Podium" in shown


def test_a_table_of_people_is_featured_as_it_stands_and_never_with_a_sealed_bid(client, tournament):
    code = start(tournament, "Ada", "Bo")
    ada, bo = (seat.identity for seat in load(code).seats)
    services.place_bid(code, ada, 1, 3)
    services.place_bid(code, bo, 1, 4)

    services.place_bid(code, ada, 2, 9)

    shown = page(client, tournament, "projector")
    assert re.findall(r"</i>(\d+)</span>", shown) == ["3", "4"]
    assert region(shown, "featured").count("has bid") == 1
