from dataclasses import replace
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError
from django.urls import reverse
from django.utils import timezone

from lobby.accounts.lifecycle import delete_account
from matches import services
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.models import Match
from matches.records.snapshot import load
from matches.refusals import NobodyLeft, TableFull
from matches.services import rematches
from tests.support.accounts import browser_of, entrant, played, player
from tests.support.server import eventually
from tests.support.tables import browser_guest, guest, play_out, table

pytestmark = pytest.mark.django_db(transaction=True)


def page(client, code):
    return client.get(f"/m/{code}").text


def test_the_room_names_who_is_awaited_and_a_withdrawn_offer_is_gone(client):
    ada, ben, cy = browser_guest(client, "Ada"), guest("Ben"), guest("Cy")
    code = played(ada, ben, cy)

    offered = services.rematch(code, ada)[0].match.code
    room = page(client, offered)
    assert "Waiting for Ben and Cy." in room
    assert not any(part in room for part in ("invite.svg", "Add a bot"))
    assert load(code).state(None)["rematch"] is None

    services.leave(offered, ada.identity)
    eventually(lambda: "on offer" not in page(client, code))


def test_whoever_is_awaited_can_accept_in_the_room(client):
    ada, ben = guest("Ada"), browser_guest(client, "Ben")
    code = played(ada, ben)

    room = page(client, services.rematch(code, ada)[0].match.code)

    assert "Waiting for you." in room
    assert f'action="/m/{code}/rematch"' in room


def test_a_stranger_cannot_take_a_seat_that_is_kept(client):
    ada, bo = guest("Ada"), guest("Bo")
    rematch = services.rematch(played(ada, bo), ada)[0].match.code

    with pytest.raises(TableFull, match="kept for the same players"):
        services.join(rematch, guest())

    assert "Take a seat" not in client.get(f"/m/{rematch}").text
    assert services.join(rematch, bo)[0].match.status == "playing"


def test_a_rematch_is_called_off_if_whoever_offered_it_has_gone(time_machine):
    ada, bo = guest("Ada"), guest("Bo")
    code = played(ada, bo)
    services.rematch(code, ada)
    rematch = services.rematch(code, bo)[0].match.code
    services.place_bid(rematch, bo.identity, 1, 5)

    time_machine.move_to(timezone.now() + timedelta(minutes=1))

    assert services.play_overdue(rematch).match.called_off == "no_show"


@pytest.mark.parametrize("how", ["starts afresh", "is suspended", "an admin plays the turn"])
def test_however_a_first_bid_is_missed_the_match_counts_for_nobody(client, how):
    account = player("Ada")
    ada, bo = entrant(account) if how == "is suspended" else browser_guest(client), guest("Bo")
    code = played(ada, bo)
    services.rematch(code, ada)
    rematch = services.rematch(code, bo)[0].match.code
    services.place_bid(rematch, bo.identity, 1, 5)

    if how == "starts afresh":
        client.post(reverse("accounts:start_afresh"))
    elif how == "is suspended":
        services.suspend_seats(account.pk)
    else:
        services.play_turn_now(rematch)

    match = load(rematch).match
    assert (match.status, match.called_off) == ("abandoned", "no_show")


def test_a_waiting_rematch_pushes_no_name_that_has_gone():
    ada, bo = player("Ada"), guest("Bo")
    rematch = services.rematch(played(ada, bo), bo)[0].match.code
    services.change_match(rematch, lambda change: change.log("seat_renamed", seat=0))

    services.forget_seats(ada.pk)

    pushed = services.leave(rematch, bo.identity)
    assert [seat.name for seat in pushed.invited] == ["Former player", "Bo"]


def test_unregistered_namesakes_are_told_apart_by_their_old_tokens():
    ada = guest("Ada")
    agents = [SeatRequest(Identity(), "agent", "curl", token_proof=proof) for proof in "ab"]
    code = table(ada, *agents)
    digests = [seat.token_digest for seat in load(code).seats[1:]]
    first, second = (
        replace(a, identity=Identity(token_digest=d)) for a, d in zip(agents, digests, strict=True)
    )
    play_out(code, ada, first, second, winner=2)
    rematch = services.rematch(code, ada)[0].match.code

    for agent in (second, first):
        services.join(rematch, agent)

    assert [seat.earlier_wins for seat in load(rematch).seats] == [0, 1, 0]


def test_spectators_follow_a_rematch_once_it_starts_and_its_series_is_scored(client):
    ada, ben = guest("Ada"), guest("Ben")
    code = played(ada, ben)

    for _ in range(2):
        before, code = code, services.rematch(code, ben)[0].match.code
        services.rematch(before, ada)
        eventually(lambda before=before: "Follow the rematch" in page(client, before))
        play_out(code, ada, ben, winner=0)

    assert load(before).state(None)["rematch"] == code
    assert "<bdi>Ben</bdi>&nbsp;<b>2</b></span> · <span><bdi>Ada</bdi>&nbsp;<b>1</b>" in page(
        client, code
    )


def test_there_is_no_rematch_against_a_deleted_account():
    ada, ben = player("Ada"), player("Ben")
    code = played(ada, ben)
    services.rematch(code, entrant(ben))

    delete_account(ben)

    eventually(lambda: not Match.objects.get(code=code).rematch_code)
    assert "Rematch" not in page(browser_of(ada), code)
    with pytest.raises(NobodyLeft):
        services.rematch(code, entrant(ada))


def test_a_failure_to_tell_the_match_before_is_logged_and_leaves_a_rematch_possible(
    monkeypatch, caplog
):
    ada, ben = guest("Ada"), guest("Ben")
    code = played(ada, ben)
    withdrawn = services.rematch(code, ada)[0].match.code

    with monkeypatch.context() as outage:
        outage.setattr(rematches, "change_match", Mock(side_effect=OperationalError("away")))
        services.leave(withdrawn, ada.identity)
        eventually(lambda: f"Match {code} was not told of its rematch" in caplog.text)

    assert services.rematch(code, ben)[0].match.code != withdrawn
