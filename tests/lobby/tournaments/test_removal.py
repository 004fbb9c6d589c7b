import pytest
from django.test import Client

from lobby.tournaments.overview import load
from lobby.tournaments.services import entries, organising, rounds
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
    play_round,
    post,
    standings,
    start,
)
from tests.support.accounts import agent_of, browser_of

pytestmark = pytest.mark.django_db

TOLD = "The organiser has removed you"


def test_the_removed_are_told_and_cannot_play_on(client, event):
    phone = phone_in(event, "Ada")
    code = start(event, "Bo")
    play(code, 10)

    post(client, event, "remove", entrant=named(event, "Ada").pk)

    assert TOLD in page(phone, event)
    assert TOLD in phone.get(f"/m/{code}").text
    assert TOLD in post(phone, event, "join")
    with pytest.raises(BadToken):
        services.come_back(code, named(event, "Ada").identity)
    play(code, 1)
    assert standings(event) == [("Bo", 1, 1)]


def test_the_name_leaves_every_public_page_even_after_the_end(client, event):
    organising.amend(event.code, listed=True)
    code = start(event, "Abominable", "Bo")
    play(code)
    post(client, event, "finish")
    rude, bo, visitor = named(event, "Abominable"), named(event, "Bo"), Client()
    routes = ["", "projector", "standings.csv", "bids.csv", f"entrants/{bo.pk}"]
    paths = [*(f"/t/{event.code}/{route}" for route in routes), f"/m/{code}", f"/replay/{code}"]

    def pages_with_it():
        texts = {path: visitor.get(path, follow=True).text for path in [*paths, "/watch/"]}
        return [path for path, text in texts.items() if "Abominable" in text]

    assert pages_with_it() == [*paths, "/watch/"]
    post(client, event, "remove", entrant=rude.pk)

    assert pages_with_it() == []
    assert visitor.get(f"/t/{event.code}/entrants/{rude.pk}").status_code == 404


def test_an_undo_gives_back_the_seat_the_name_and_the_points(client, event):
    phone = phone_in(event, "Ada")
    enter(event, "Bo")
    play_round(event)
    [table] = next_round(event)
    play(table.code, 2)
    ada = named(event, "Ada")

    managing = post(client, event, "remove", entrant=ada.pk, managing="")
    assert "Undo the removal of Ada" in managing
    for _ in range(2):
        post(client, event, "restore", entrant=ada.pk)

    seat = snapshot.load(table.code).seat_of(ada.identity)
    assert (seat.name, seat.has_left) == ("Ada", False)
    assert f'data-go-to="/m/{table.code}"' in page(phone, event)
    assert standings(event) == [("Ada", 1, 1), ("Bo", 0, 1)]


def test_nobody_waits_for_one_who_is_removed_as_the_round_begins(event, monkeypatch):
    gone, _ = enter(event, "Ada", "Bo")
    with monkeypatch.context() as patch:
        patch.setattr(rounds, "_open_tables", lambda _: None)
        next_round(event)

    entries.remove(gone)
    rounds.carry_on()

    seats = snapshot.load(load(event.code).tables[0].code).seats
    assert {seat.name: seat.has_left for seat in seats} == {"Removed player": True, "Bo": False}


def test_an_agent_that_its_owner_sets_aside_cannot_bring_itself_back(event, ada):
    organising.amend(event.code, entry="both")
    agent, owner = agent_of(ada, "Abacus"), browser_of(ada)
    with_key = SeatRequest(Identity(agent_id=agent.pk), "agent", "Abacus", token_proof="key")
    with_token = Identity(token_digest=entries.join(event.code, with_key).token_digest)

    post(owner, event, "agents", agent="Abacus", withdraw="")
    entries.join(event.code, SeatRequest(with_token, "agent", ""))

    assert load(event.code).present == []
    assert "Abacus is in." in post(owner, event, "agents", agent="Abacus")
    assert len(load(event.code).present) == 1
