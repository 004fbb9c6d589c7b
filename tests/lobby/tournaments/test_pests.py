"""A tournament's door, its made-up names, and reporting an entrant."""

import io
from zipfile import ZipFile

import pytest
from django.test import Client

from lobby.accounts import lifecycle
from lobby.tournaments.models import Tournament
from lobby.tournaments.services import entries, organising
from matches.identity.names import CREATURES, MOODS
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.models import PlayerReport
from matches.refusals import DoorClosed
from tests.lobby.accounts.test_nothing_is_left import tables_that_hold
from tests.lobby.tournaments.support import enter, next_round, page, phone_in, play_on, post, start
from tests.lobby.tournaments.test_bots import hand_in
from tests.matches.admin.test_reports import decide
from tests.support.accounts import agent_of, browser_of, player
from tests.support.reports import press
from tests.support.sources import HIGHEST
from tests.support.tables import guest
from tests.support.tournaments import ApiTournament

pytestmark = pytest.mark.django_db(transaction=True)


def is_made_up(name):
    mood, creature, *_ = name.split()
    return mood in MOODS.split(", ") and creature in CREATURES.split(", ")


def public_pages(tournament):
    routes = ["", "regions", "panel", "projector", "results", "report"]
    routes += [f"entrants/{each.pk}" for each in tournament.entrants.all()]
    codes = tournament.tables.values_list("match__code", flat=True)
    return [
        *(f"/t/{tournament.code}/{route}" for route in routes),
        *(path for code in codes for path in (f"/m/{code}", f"/replay/{code}")),
    ]


def test_a_closed_door_keeps_out_newcomers_and_lets_entrants_come_back(client, tournament):
    organising.amend(tournament.code, entry="both")
    phone, late = phone_in(tournament, "Ada"), Client()
    post(phone, tournament, "leave")
    assert "Only the organiser" in post(phone, tournament, "door", closed="")

    post(client, tournament, "door", closed="")

    assert 'id="join"' not in page(late, tournament)
    assert "closed this tournament" in post(late, tournament, "join", name="Late")
    assert "You are in" in post(phone, tournament, "join")
    with pytest.raises(DoorClosed):
        entries.join_with_source(tournament.code, guest(), HIGHEST)
    post(client, tournament, "door")
    assert "You are in" in post(late, tournament, "join", name="Late")


def test_starting_afresh_does_not_undo_a_removal(tournament):
    phone = phone_in(tournament, "Pest")
    entries.remove(tournament.entrants.get())

    phone.post("/accounts/afresh/")

    assert "has removed you" in post(phone, tournament, "join", name="Angel")
    assert tournament.entrants.count() == 1


@pytest.mark.parametrize("is_chosen_late", [False, True])
def test_only_the_organiser_sees_the_names_behind_made_up_ones(client, tournament, is_chosen_late):
    organising.amend(tournament.code, entry="both", listed=True, made_up_names=not is_chosen_late)
    user, classmate = player("Realaccount"), player("Classmate")
    enter(tournament, classmate, user, "Realguest", agent_of(user, "Realagent"), "Realguest")
    next_round(tournament)
    hand_in(tournament, "Realbot", HIGHEST)
    if is_chosen_late:
        for _ in range(2):
            post(client, tournament, "made-up-names")
    user.username = "Realname"
    user.save()

    reader = browser_of(classmate)
    files = [f"/t/{tournament.code}/{name}.csv" for name in ("standings", "bids")]
    for path in [*public_pages(tournament), *files, "/watch/", "/players/Classmate/"]:
        assert b"Real" not in b"".join(reader.get(path, follow=True)), path
    assert "Real" not in page(client, tournament, "projector") + page(client, tournament)
    assert tournament.name not in Client().get("/players/Realname/").text
    assert not reader.get("/players/Realname/").context["entries"]
    assert not reader.get("/players/Classmate/?opponent=Real").context["entries"]

    names = [each.name for each in tournament.entrants.all()]
    assert all(map(is_made_up, names))
    assert len(set(names)) == len(names) == 6
    for text in (page(client, tournament, "manage"), b"".join(client.get(files[0])).decode()):
        assert all(name in text for name in ("Realname", "Realguest", "Realagent", "Realbot"))
    handed_in = ZipFile(io.BytesIO(client.get(f"/t/{tournament.code}/bots.zip").content))
    assert handed_in.namelist() == ["Realbot.py"]


def test_an_opponent_s_history_does_not_lead_to_the_account_behind_a_made_up_name(tournament):
    organising.amend(tournament.code, made_up_names=True, rounds=1)
    user, classmate = player("Realaccount"), player("Classmate")
    code = start(tournament, user, classmate)
    play_on(tournament)
    reader = browser_of(classmate)

    assert "Real" not in reader.get("/players/Classmate/").text
    assert "no rematch" in reader.post(f"/m/{code}/rematch", follow=True).text
    lifecycle.delete_account(user)
    assert tables_that_hold("realaccount") == set()


def test_the_form_and_the_api_both_offer_made_up_names(client, api):
    form = {"name": "4B", "format": "swiss", "seats": 2, "turn_ms": 45000, "entry": "people"}
    client.post("/t/", form | {"made_up_names": "on"})
    made = ApiTournament(api, made_up_names=True).enter("Real one", "Real two")
    table = made.next(1).ok()["tables"][0]["code"]

    assert Tournament.objects.get().made_up_names
    assert "Real" not in str([made.state(), api.get(f"/api/matches/{table}/log").ok()])


def test_a_reported_entrant_is_hidden_from_the_reporter_until_an_admin_renames_them(
    client, tournament, admin_client
):
    phone = phone_in(tournament, "Ada")
    start(tournament, "Rudeface")
    for reader in (phone, client):
        press(reader, f"/t/{tournament.code}/report", "Report", "Rudeface")

    for path in public_pages(tournament):
        assert "Rudeface" in Client().get(path, follow=True).text, path
        assert "Rudeface" not in phone.get(path, follow=True).text, path
    assert "Rudeface" not in page(client, tournament, "manage")

    decide(admin_client, "rename")
    assert "Rudeface" not in page(Client(), tournament, "projector")
    assert {each.status for each in PlayerReport.objects.all()} == {"renamed"}


@pytest.mark.parametrize("organiser", [guest(), SeatRequest(Identity(), "agent", "")])
def test_a_tournament_s_own_name_can_be_reported_and_replaced(organiser, admin_client):
    rude = organising.create(organiser, "Rude night", organising.Options(listed=True))
    enter(rude, user := player("Ada"))
    reader = browser_of(user)

    press(reader, f"/t/{rude.code}/report", "Report", "Rude night")

    for path in {"/", "/players/Ada/", *public_pages(rude)} - {f"/t/{rude.code}/regions"}:
        assert "Rude night" in Client().get(path, follow=True).text, path
        assert "Rude night" not in reader.get(path, follow=True).text, path
    decide(admin_client, "rename")
    assert is_made_up(Tournament.objects.get().name)


def test_the_organiser_can_let_a_removed_pupils_tablet_in_as_somebody_new(client, tournament):
    tablet = phone_in(tournament, "Pest")
    entries.remove(pest := tournament.entrants.get())
    tablet.post("/accounts/afresh/")
    assert "let the device in" in page(tablet, tournament)
    post(tablet, tournament, "release", entrant=pest.pk)
    assert "Let the device in" in page(client, tournament, "manage")

    for _ in range(2):
        post(client, tournament, "release", entrant=pest.pk)
    post(tablet, tournament, "join", name="Angel")
    assert "cannot come back" in post(client, tournament, "restore", entrant=pest.pk)

    entered = tournament.entrants.order_by("pk").values_list("name", "removed")
    assert list(entered) == [("Pest", True), ("Angel", False)]
    assert "Undo the removal" not in page(client, tournament, "manage")


def test_the_organiser_alone_can_report_somebody_who_is_removed(client, tournament):
    entries.remove(*enter(tournament, guest("Rude")))

    assert "Rude" not in Client().get(f"/t/{tournament.code}/report").text
    press(client, f"/t/{tournament.code}/report", "Report", "Rude")

    assert PlayerReport.objects.get().name == "Rude"


@pytest.mark.parametrize("made_up", [False, True])
def test_a_typed_name_is_used_at_tables_unless_it_was_for_the_organiser(tournament, made_up):
    organising.amend(tournament.code, made_up_names=made_up)
    phone = Client()

    post(phone, tournament, "join", name="Tom")

    table = phone.post("/tables/quick/", {"opponents": 1, "strategy": "random"}, follow=True)
    assert ("<bdi>Tom</bdi>" in table.text) is not made_up
