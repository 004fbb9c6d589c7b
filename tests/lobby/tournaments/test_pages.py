import csv
import io
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from lobby.accounts.lifecycle import delete_account
from lobby.accounts.models import User
from lobby.tournaments.models import Entrant
from lobby.tournaments.overview import load
from lobby.tournaments.services import entries, organising, rounds
from matches import services
from matches.models import Agent, Match
from matches.records import snapshot
from tests.lobby.tournaments.support import enter, page, post, start
from tests.support.accounts import agent_of, browser_of, entrant, sign_up
from tests.support.tables import browser_guest, guest, play_out

pytestmark = pytest.mark.django_db


def test_its_code_works_in_the_join_box_and_its_page_says_who_plays(tournament):
    page = Client().get("/join/", {"code": f" {tournament.code.lower()} "}, follow=True).text

    assert "People only: no agents take part." in page
    assert "Start round 1" not in page


def test_only_an_organiser_acts_and_the_link_makes_another_device_one(client, tournament):
    enter(tournament, guest(), guest())
    phone = Client()
    for route in ("next", "finish", "hurry", "rename", "remove", "restore", "pause", "listing"):
        assert "Only the organiser" in post(phone, tournament, route, round=1)
    assert phone.get(f"/t/{tournament.code}/manage").status_code == 403
    assert tournament.organiser_token not in client.get(f"/t/{tournament.code}/projector").text
    assert "not this tournament" in post(phone, tournament, "control", token="lao_guess")

    link = client.get(f"/t/{tournament.code}/manage").context["control_url"]
    post(phone, tournament, "control", token=link)
    post(phone, tournament, "next", round=1)

    assert load(tournament.code).tournament.round == 1


def test_the_projector_shows_who_is_awaited_and_never_a_sealed_bid(client, tournament):
    ada, bo = guest("Ada"), guest("Bo")
    code = start(tournament, ada, bo)

    services.place_bid(code, ada.identity, 1, 7)
    floor = client.get(f"/t/{tournament.code}/projector").text.split('id="floor"')[1]

    assert floor.count("choosing…") == 1
    assert ">Bo</bdi><small>choosing…" in floor
    assert ">7<" not in floor
    assert client.get(f"/t/{tournament.code}/bids.csv").text.count("\n") == 1


def test_a_rename_reaches_the_table(client, tournament):
    code = start(tournament, "Rudeword", "Bo")

    post(client, tournament, "rename", entrant=Entrant.objects.get(name="Rudeword").pk, name="bo")

    assert {seat.name for seat in snapshot.load(code).seats} == {"Bo", "bo 2"}


def test_signing_up_in_mid_event_keeps_the_entry_and_the_table(tournament):
    phone = Client()
    code = start(tournament, browser_guest(phone), guest())

    sign_up(phone, "Ada")

    laptop = browser_of(User.objects.get())
    assert f'data-go-to="/m/{code}"' in page(laptop, tournament)
    assert "Class 4B" in laptop.get("/players/Ada/").text
    assert "Class 4B" not in Client().get("/players/Ada/").text


def test_afterwards_there_are_a_podium_replays_a_heat_map_and_clean_spreadsheets(
    client, tournament
):
    players = guest("=1+1"), guest("<b>李</b>")
    code = start(tournament, *players)
    winner = play_out(code, *players).seats[0].name
    post(client, tournament, "finish")

    shown = client.get(f"/t/{tournament.code}")
    own = page(client, tournament, f"entrants/{Entrant.objects.first().pk}")
    standings, bids = (
        list(csv.DictReader(io.StringIO(client.get(path).content.decode("utf-8-sig"))))
        for path in (f"/t/{tournament.code}/standings.csv", f"/t/{tournament.code}/bids.csv")
    )

    assert [row.entrant.name for row in shown.context["page"].podium if row.rank == 1] == [winner]
    assert (f'href="/replay/{code}"' in own, "<b>李" in shown.text + own) == (True, False)
    assert sum(cell.times for _, cells in shown.context["heat_map"].rows() for cell in cells) == 22
    assert {row["name"] for row in standings} == {"'=1+1", "<b>李</b>"}
    assert [row["points"] for row in standings] == ["1.0", "0.0"]
    assert sorted(int(row["card"]) for row in bids) == sorted([*range(1, 12)] * 2)


def test_an_owner_enters_an_agent_that_is_online(tournament, ada):
    organising.amend(tournament.code, entry="both")
    agent, owner = agent_of(ada, "Abacus"), browser_of(ada)
    assert "not online" in post(owner, tournament, "agents", agent="Abacus")
    assert "of your own" in post(Client(), tournament, "agents", agent="Abacus")
    Agent.objects.update(accepts=1, online_until=timezone.now() + timedelta(hours=1))

    post(owner, tournament, "agents", agent="Abacus")

    assert (Entrant.objects.get().agent, Entrant.objects.get().kind) == (agent, "agent")


def test_an_entry_is_in_the_data_download_and_is_anonymous_after_a_deletion(tournament, ada, bea):
    play_out(start(tournament, ada, bea), entrant(ada), entrant(bea))
    data = browser_of(ada).get("/accounts/data.json").json()
    assert [each["code"] for each in data["tournaments"]["entered"]] == [tournament.code]

    delete_account(ada)

    entrants = Entrant.objects.values_list("name", "why_out")
    assert list(entrants) == [("Former player", "deleted"), ("Bea", "")]
    assert sum(each.points for each in load(tournament.code).standings) == 12


def test_a_round_that_a_crash_cut_short_gets_the_rest_of_its_tables(tournament, monkeypatch):
    enter(tournament, *[guest() for _ in range(6)])
    start_match = services.start_match
    monkeypatch.setattr(rounds, "TABLES_AT_ONCE", 1)

    def crash_at_the_second(*players, **options):
        return 1 / 0 if Match.objects.exists() else start_match(*players, **options)

    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):  # noqa: PT012
        patch.setattr(services, "start_match", crash_at_the_second)
        rounds.start_round(tournament.code, 1)
    rounds.start_due_rounds(), rounds.start_due_rounds()

    assert [table.status for table in load(tournament.code).tables] == ["playing"] * 3
    assert Match.objects.count() == 3


def test_it_is_refused_past_its_limit_and_expires_if_never_started(
    tournament, monkeypatch, time_machine
):
    monkeypatch.setattr(entries, "MOST_ENTRANTS", 1)
    enter(tournament, guest())
    assert "this one is full" in post(Client(), tournament, "join")

    time_machine.move_to(timezone.now() + timedelta(days=29))
    organising.finish_idle()
    assert "Closed before it began" not in Client().get(f"/t/{tournament.code}").text

    time_machine.move_to(timezone.now() + timedelta(days=2))
    organising.finish_idle()

    assert "Closed before it began" in Client().get(f"/t/{tournament.code}").text


def test_an_admin_starts_renames_removes_and_ends(
    admin_client, tournament, django_capture_on_commit_callbacks
):
    first, _, third = enter(tournament, guest("A"), guest("B"), guest("C"))
    tournaments, entrants = "/admin/tournaments/tournament/", "/admin/tournaments/entrant/"

    admin_client.post(entrants, {"action": "remove", "_selected_action": third.pk})
    with django_capture_on_commit_callbacks(execute=True):
        admin_client.post(f"{entrants}{first.pk}/change/", {"name": "Ada"})
        admin_client.post(f"{tournaments}{tournament.pk}/change/", {"name": "Tidied"})
    for action in ("start_next_round", "end"):
        admin_client.post(tournaments, {"action": action, "_selected_action": tournament.pk})

    overview = load(tournament.code)
    assert (overview.tournament.name, overview.tournament.status) == ("Tidied", "finished")
    assert {seat.name for seat in snapshot.load(overview.tables[0].code).seats} == {"Ada", "B"}
    for path in (
        tournaments,
        f"{entrants}?tournament={tournament.pk}",
        f"{tournaments}{tournament.pk}/change/",
    ):
        assert "Tidied" in admin_client.get(path).text
