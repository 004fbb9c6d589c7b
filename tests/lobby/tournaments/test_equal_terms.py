"""Of two, the first by name always wins here."""

import pytest

from lobby.ratings.models import Rating
from lobby.tournaments.overview import load
from lobby.tournaments.services import entries, organising, rounds
from matches import services
from matches.models import Match
from matches.records import snapshot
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
    table_of,
)
from tests.support.accounts import browser_of, entrant

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("removed", "ACE")
def test_the_meetings_of_somebody_removed_count_for_nobody(round_robin, removed):
    enter(round_robin, *"ABCDE")
    play_round(round_robin), next_round(round_robin)

    entries.remove(named(round_robin, removed))
    play_on(round_robin)

    others = [name for name in "ABCDE" if name != removed]
    assert standings(round_robin) == list(zip(others, [3, 2, 1, 0], [3] * 4, strict=True))
    assert load(round_robin.code).is_over


def test_a_break_gives_nobody_an_extra_match(round_robin):
    enter(round_robin, *"ABCD")
    play_round(round_robin)
    entries.leave(named(round_robin, "B"))
    play_round(round_robin)

    entries.update(named(round_robin, "B"), why_out="")
    play_on(round_robin)

    assert standings(round_robin) == [("A", 3, 3), ("B", 2, 3), ("C", 1, 3), ("D", 0, 3)]


def test_nor_does_a_latecomer(round_robin):
    enter(round_robin, *"BCD")
    play_round(round_robin)

    enter(round_robin, "A")
    play_on(round_robin)

    assert standings(round_robin) == [("A", 3, 3), ("B", 2, 3), ("C", 1, 3), ("D", 0, 3)]


def test_the_odd_one_out_is_told_and_may_play_the_bot_for_nothing(round_robin):
    phones = {name: phone_in(round_robin, name) for name in "ABC"}
    [table] = next_round(round_robin)
    [resting] = [name for name in phones if named(round_robin, name).pk not in table.seating]
    phone = phones.pop(resting)
    assert "You rest this round" in page(phone, round_robin)
    assert "not resting" in post(phones.popitem()[1], round_robin, "bot")

    post(phone, round_robin, "bot"), post(phone, round_robin, "bot")
    play(Match.objects.get(tournament_table=None).code)

    assert standings(round_robin) == [(name, 0, 0) for name in "ABC"]


def test_a_round_robin_waits_for_whoever_sits_out_and_goes_on_when_they_are_back(
    client, round_robin
):
    phone = phone_in(round_robin, "Cy")
    start(round_robin, "Ada", "Bo")
    post(phone, round_robin, "leave")
    play_on(round_robin)
    organising.amend(round_robin.code, pause_ms=0)
    rounds.start_due_rounds()

    for route in ("", "projector", "manage"):
        shown = page(client, round_robin, route)
        assert "Waiting for Cy to come back." in shown
        assert "Stop waiting, and end the tournament" in shown
    post(phone, round_robin, "join")
    rounds.start_due_rounds()
    assert load(round_robin.code).live_tables
    play_on(round_robin)
    assert standings(round_robin) == [("Ada", 2, 2), ("Bo", 1, 2), ("Cy", 0, 2)]


@pytest.mark.parametrize("the_rest_go_home", [False, True])
def test_the_meetings_of_somebody_who_never_returns_count_for_nobody(
    client, round_robin, the_rest_go_home
):
    enter(round_robin, *"ABCD")
    play_round(round_robin)
    entries.leave(named(round_robin, "D"))
    play_on(round_robin)
    for name in "ABC" if the_rest_go_home else "":
        entries.leave(named(round_robin, name))

    shown = post(client, round_robin, "finish")

    assert standings(round_robin) == [("A", 2, 2), ("B", 1, 2), ("C", 0, 2), ("D", 0, 0)]
    assert shown.count("Did not finish") == 1


def test_leaving_a_match_is_sitting_out_and_the_clocks_cards_earn_nothing(tournament):
    phone = phone_in(tournament, "Ada")
    start(tournament, *"BCD")

    phone.post(f"/m/{table_of(tournament, 'Ada')}/leave")

    shown = page(phone, tournament)
    assert ("You left your match" in shown, "data-go-to" in shown) == (True, False)
    for table in load(tournament.code).tables:
        play(table.code)
    ada = named(tournament, "Ada")
    assert (ada.points, ada.score, ada.played) == (0, 0, 0)
    assert sum(points for _, points, _ in standings(tournament)) == 2
    assert all(ada.pk not in table.seating for table in next_round(tournament))


def test_hurry_gives_ten_seconds_however_often_it_is_pressed(tournament, wait, ada, bea):
    organising.amend(tournament.code, user_id=ada.pk, guest_digest=None)
    code, organiser = start(tournament, ada, bea), browser_of(ada)
    assert snapshot.load(code).state(None)["ms_left"] == 51_000
    services.place_bid(code, entrant(ada).identity, 1, 7)

    for _ in range(3):
        post(organiser, tournament, "hurry", table=code, round=1)
        assert wait(code, 3).match.round == 1

    assert "data-hurried" in browser_of(bea).get(f"/m/{code}").text
    assert wait(code, 1).state(None)["ms_left"] == 45_000
    assert "already in its next round" in post(organiser, tournament, "hurry", table=code, round=1)
    play(code, 10)
    assert "has finished" in post(organiser, tournament, "hurry", table=code, round=11)
    assert not Rating.objects.filter(user__in=[ada, bea]).exists()


@pytest.mark.parametrize(("turns", "points"), [(1, 0), (10, 0), (11, 1)])
def test_whoever_leaves_before_their_last_bid_loses_whatever_the_cards_say(
    tournament, turns, points
):
    phone = phone_in(tournament, "A")
    code = start(tournament, "B")
    play(code, min(turns, 10))
    assert "You will get no points" in phone.get(f"/m/{code}").text
    if turns == 11:
        now = snapshot.load(code)
        seat = now.seat_of(named(tournament, "A").identity)
        services.place_bid(code, seat.identity, 11, now.game.hands[seat.number][0])

    post(phone, tournament, "leave"), phone.post(f"/m/{code}/leave")
    assert "Go to your table" not in page(phone, tournament)
    play(code, max(1, 11 - turns))

    assert named(tournament, "A").points == 12 * points
    assert ("so you get no tournament points" in phone.get(f"/m/{code}").text) == (not points)
