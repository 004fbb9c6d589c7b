import pytest
from django.template.loader import render_to_string
from django.test import Client

from lobby.tournaments.display import Page
from lobby.tournaments.overview import load
from lobby.tournaments.services import entries, organising, rounds
from lobby.tournaments.views.pages import live_context
from matches import services
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.records import snapshot
from matches.refusals import BadToken
from tests.lobby.tournaments.support import (
    enter,
    named,
    next_round,
    page,
    phone_in,
    play,
    play_on,
    play_round,
    post,
    standings,
    start,
)
from tests.support.accounts import agent_of, browser_of, player

pytestmark = pytest.mark.django_db

TOLD = "The organiser has removed you"


def test_the_removed_are_told_and_cannot_play_on(client, tournament):
    phone = phone_in(tournament, "Ada")
    code = start(tournament, "Bo")
    play(code, 10)

    post(client, tournament, "remove", entrant=named(tournament, "Ada").pk)

    assert TOLD in page(phone, tournament)
    assert TOLD in phone.get(f"/m/{code}").text
    assert TOLD in post(phone, tournament, "join")
    with pytest.raises(BadToken):
        services.come_back(code, named(tournament, "Ada").identity)
    play(code, 1)
    assert standings(tournament) == [("Bo", 1, 1)]


def test_the_name_leaves_every_public_page_even_after_the_end(client, tournament):
    organising.amend(tournament.code, listed=True)
    code = start(tournament, "Abominable", "Bo")
    play(code)
    post(client, tournament, "finish")
    rude, bo, visitor = named(tournament, "Abominable"), named(tournament, "Bo"), Client()
    routes = ["", "projector", "standings.csv", "bids.csv", f"entrants/{bo.pk}"]
    paths = [
        *(f"/t/{tournament.code}/{route}" for route in routes),
        f"/m/{code}",
        f"/replay/{code}",
    ]

    def pages_with_it():
        texts = {path: visitor.get(path, follow=True).text for path in [*paths, "/watch/"]}
        return [path for path, text in texts.items() if "Abominable" in text]

    assert pages_with_it() == [*paths, "/watch/"]
    post(client, tournament, "remove", entrant=rude.pk)

    assert pages_with_it() == []
    assert visitor.get(f"/t/{tournament.code}/entrants/{rude.pk}").status_code == 404


def test_an_undo_gives_back_the_seat_the_name_and_the_points(client, tournament):
    phone = phone_in(tournament, "Ada")
    enter(tournament, "Bo")
    play_round(tournament)
    [table] = next_round(tournament)
    play(table.code, 2)
    ada = named(tournament, "Ada")

    managing = post(client, tournament, "remove", entrant=ada.pk, managing="")
    assert "Undo the removal of Ada" in managing
    for _ in range(2):
        post(client, tournament, "restore", entrant=ada.pk)

    seat = snapshot.load(table.code).seat_of(ada.identity)
    assert (seat.name, seat.has_left) == ("Ada", False)
    assert f'data-go-to="/m/{table.code}"' in page(phone, tournament)
    assert standings(tournament) == [("Ada", 1, 1), ("Bo", 0, 1)]


def test_nobody_waits_for_one_who_is_removed_as_the_round_begins(tournament, monkeypatch):
    gone, _ = enter(tournament, "Ada", "Bo")
    with monkeypatch.context() as patch:
        patch.setattr(services, "start_match", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            next_round(tournament)

    entries.remove(gone)
    rounds.start_due_rounds()

    seats = snapshot.load(load(tournament.code).tables[0].code).seats
    assert {seat.name: seat.has_left for seat in seats} == {"Removed player": True, "Bo": False}


def test_an_agent_that_its_owner_sets_aside_cannot_bring_itself_back(tournament, ada):
    organising.amend(tournament.code, entry="both")
    agent, owner = agent_of(ada, "Abacus"), browser_of(ada)
    with_key = SeatRequest(Identity(agent_id=agent.pk), "agent", "Abacus", token_proof="key")
    with_token = Identity(token_digest=entries.join(tournament.code, with_key).token_digest)

    post(owner, tournament, "agents", agent="Abacus", withdraw="")
    entries.join(tournament.code, SeatRequest(with_token, "agent", ""))

    assert load(tournament.code).present == []
    assert "Abacus is in the tournament." in post(owner, tournament, "agents", agent="Abacus")
    assert len(load(tournament.code).present) == 1


def test_the_name_leaves_an_opponents_profile_with_its_link(tournament, ada):
    organising.amend(tournament.code, listed=True)
    play(start(tournament, ada, player("Rude")))
    assert "Rude" in Client().get("/players/Ada/").text

    entries.remove(named(tournament, "Rude"))

    assert "Rude" not in Client().get("/players/Ada/").text


def test_a_game_against_the_bot_loses_the_name_too(round_robin):
    enter(round_robin, *"ABC"), next_round(round_robin)
    tournament = load(round_robin.code).tournament
    resting = tournament.entrants.get(pk__in=tournament.resting)
    code = rounds.play_the_bot(tournament, resting).code

    entries.remove(resting)

    seat = snapshot.load(code).seats[0]
    assert (seat.name, seat.has_left) == ("Removed player", True)


def test_a_removal_does_not_end_a_round_robin_before_it_can_be_undone(client, round_robin):
    enter(round_robin, *"ABC")
    [table] = next_round(round_robin)
    resting = round_robin.entrants.exclude(pk__in=table.seating).get()
    entries.remove(resting)
    play(table.code)
    assert "Show the winners" in page(client, round_robin)
    assert "Undo the removal" in page(client, round_robin, f"entrants/{resting.pk}")

    entries.restore(resting)
    play_on(round_robin)

    assert standings(round_robin) == [("A", 2, 2), ("B", 1, 2), ("C", 0, 2)]


def test_after_the_end_a_removal_counts_as_it_would_have_before(round_robin):
    enter(round_robin, *"ABCD")
    play_round(round_robin), play_round(round_robin)
    entries.leave(gone := named(round_robin, "A"))
    play_on(round_robin)
    [pair] = load(round_robin.code).unplayed
    missed = round_robin.entrants.exclude(pk=gone.pk).get(pk__in=pair)
    organising.finish(round_robin.code)
    at_the_end = standings(round_robin)
    assert at_the_end[-1] == ("A", 0, 0)

    entries.update(gone, why_out="")  # too late to matter
    entries.remove(missed)
    assert standings(round_robin)[0] == ("A", 2, 2)

    entries.restore(missed)
    assert standings(round_robin) == at_the_end


def test_a_push_tells_only_a_removed_guest_about_letting_the_device_in(tournament, ada):
    removed = enter(tournament, ada, "Bo")
    for each in removed:
        entries.remove(each)

    def push_to(entrant):
        context = live_context(Page(load(tournament.code), entrant.identity), "")
        return render_to_string("tournaments/page.html#regions", context)

    assert ["let the device in" in push_to(each) for each in removed] == [False, True]
