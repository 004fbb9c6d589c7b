from dataclasses import replace

import pytest

from matches import services
from matches.identity.seat_requests import SeatRequest
from matches.models import Match
from matches.records import audit
from matches.signals import match_ended
from tests.support.tables import guest, play_out, table

pytestmark = pytest.mark.django_db


def test_given_players_are_seated_in_order_and_start_with_no_host():
    ada, bo = guest("Ada"), guest("Bo")

    state = services.start_match([ada, SeatRequest.for_bot("house"), bo]).state(None)

    assert (state["status"], state["host"]) == ("playing", None)
    assert [seat["name"] for seat in state["seats"]] == ["Ada", "Moth", "Bo"]
    assert play_out(state["code"], ada, bo).match.status == "finished"
    assert audit.differences(state["code"]) == []


def test_a_repeated_request_starts_one_match():
    players = [replace(guest(), request_key="once"), SeatRequest.for_bot("random")]

    assert services.start_match(players).match == services.start_match(players).match
    assert Match.objects.count() == 1


def test_every_ending_is_signalled_once_and_a_failing_receiver_undoes_it():
    endings = []

    def note(snapshot, **_):
        endings.append(snapshot.match.status)
        if len(endings) == 1:
            raise RuntimeError

    match_ended.connect(note)
    players = guest(), guest()
    stopped = table(*players)
    with pytest.raises(RuntimeError):
        services.abandon(stopped)
    assert Match.objects.get().status == "playing"

    services.abandon(stopped)
    services.leave(table(players[0], seats=2), players[0].identity)
    services.unlist(play_out(table(*players), *players).match.code)

    assert endings == ["abandoned", "abandoned", "abandoned", "finished"]
