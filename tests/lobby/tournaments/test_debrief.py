import csv
import io
import json
from collections import Counter
from datetime import timedelta
from unittest.mock import patch

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from bots import solve
from lobby.tournaments import bids, debrief, overview
from lobby.tournaments.services import organising
from matches import services
from matches.game.playback import view_of
from matches.records.snapshot import load
from matches.workers import jobs
from tests.lobby.tournaments.support import enter, next_round, play, start
from tests.replay.conftest import inline_worker  # noqa: F401
from tests.replay.support import BIDS, DECK, games_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("inline_worker")]

GAMES = games_of(DECK, *BIDS)


def play_the_known_match(tournament, rounds=11, before_each_bid=lambda: None):
    with patch("matches.services.lifecycle.shuffled_deck", return_value=DECK):
        [table] = next_round(tournament)
    for number, cards in enumerate(BIDS[:rounds], 1):
        for seat, card in zip(load(table.code).seats, cards, strict=True):
            before_each_bid()
            services.place_bid(table.code, seat.identity, number, card)
    return table.code


def rows_of(client, tournament):
    text = client.get(f"/t/{tournament.code}/bids.csv").getvalue().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def file_name(client, tournament):
    return client.get(f"/t/{tournament.code}/bids.csv")["Content-Disposition"].split('"')[1]


def section(client, tournament):
    return client.get(f"/t/{tournament.code}/debrief", headers={"HX-Request": "true"})


def test_the_debrief_sets_the_room_beside_perfect_play_in_the_same_positions(client, tournament):
    enter(tournament, "Ada", "Bo")
    play_the_known_match(tournament)
    url = f"/t/{tournament.code}/debrief"
    assertContains(client.get(f"/t/{tournament.code}/results"), f'hx-get="{url}"')
    assertContains(section(client, tournament), "Matches to go: 1.")

    jobs.run_all()

    response = section(client, tournament)
    shown = debrief.debrief_of(overview.load(tournament.code)).debrief
    expected = Counter()
    for game in GAMES[:-1]:
        for seat in (0, 1):
            for card, share in solve(view_of(game, seat)).mix.items():
                expected[game.stake, card] += share
    for stake, row in shown.perfect.times.items():
        assert sum(row) == pytest.approx(sum(shown.played.times[stake]), abs=1e-4)
        assert all(abs(times - expected[stake, card]) < 1e-4 for card, times in enumerate(row, 1))
    assert sum(map(sum, shown.played.times.values())) == 22
    assertContains(response, "Bidding too high for small Lanterns.")
    assertNotContains(response, "hx-get")
    assertContains(client.get(url), "Back to the results")


def test_it_covers_the_latest_matches_that_are_over(client, tournament, monkeypatch):
    monkeypatch.setattr(debrief, "MOST_MATCHES", 1)
    enter(tournament, "Ada", "Bo")
    assertContains(section(client, tournament), "This appears when")
    for rounds in (11, 11, 5):
        play_the_known_match(tournament, rounds)
    assertContains(section(client, tournament), "Matches to go: 1.")
    jobs.run_all()
    assertContains(section(client, tournament), "only the latest 1 match.")


def test_neither_a_house_bot_s_cards_nor_the_clock_s_are_the_room_s(client, tournament, wait):
    enter(tournament, "Ada", "Bo", "Cy")
    for table in next_round(tournament):
        play(table.code, 1)
        for seat in load(table.code).seats:
            if seat.is_bot:
                services.place_bot_bid(
                    table.code, seat.number, 2, load(table.code).game.hands[seat.number][0]
                )
        assert len(wait(table.code, 60).game.rounds) == 2
        services.abandon(table.code)
    section(client, tournament)
    jobs.run_all()

    played = debrief.debrief_of(overview.load(tournament.code)).debrief.played
    assert sum(map(sum, played.times.values())) == 3


def test_the_bids_csv_ends_with_the_position_the_time_and_the_grade(
    client, tournament, time_machine, wait
):
    enter(tournament, "Ada", "Bo")
    play_the_known_match(tournament, before_each_bid=lambda: time_machine.shift(timedelta(0, 1.5)))

    assert file_name(client, tournament) == "Class 4B bids.csv"
    rows = rows_of(client, tournament)

    assert list(rows[0])[10:] == [
        *("took_stake", "hand", "scores", "seconds", "perfect_probability", "cost")
    ]
    assert len(rows) == 22
    for row in rows:
        game, seat, card = GAMES[int(row["turn"]) - 1], int(row["seat"]), int(row["card"])
        solution = solve(view_of(game, seat))
        assert json.loads(row["hand"]) == [*game.hands[seat]]
        assert json.loads(row["scores"]) == [*game.scores]
        assert float(row["seconds"]) == 1.5 * (seat + 1)
        assert float(row["perfect_probability"]) == pytest.approx(solution.mix[card], abs=1e-4)
        assert float(row["cost"]) == pytest.approx(solution.value - solution.cards[card], abs=1e-4)


def test_a_match_in_play_has_no_grades_to_give_away(client, tournament):
    enter(tournament, "Ada", "Bo")
    play_the_known_match(tournament, rounds=5)
    assert [row["cost"] for row in rows_of(client, tournament)] == [""] * 10


def test_a_download_says_what_it_had_no_time_to_grade_and_the_next_has_it(
    client, tournament, monkeypatch
):
    monkeypatch.setattr(bids, "GRADING_SECONDS", 0)
    enter(tournament, "Ada", "Bo")
    play_the_known_match(tournament)
    grades = {(row["perfect_probability"], row["cost"]) for row in rows_of(client, tournament)}
    assert grades == {("not graded yet", "not graded yet")}
    assert file_name(client, tournament) == "Class 4B bids (grades incomplete).csv"

    jobs.run_all()

    assert all(0 <= float(row["cost"]) <= 1 for row in rows_of(client, tournament))
    assert file_name(client, tournament) == "Class 4B bids.csv"


def test_larger_tables_are_not_compared(client, tournament):
    organising.amend(tournament.code, seats=3)
    play(start(tournament, *"ABC"))
    assertNotContains(client.get(f"/t/{tournament.code}/results"), "/debrief")
    assertContains(section(client, tournament), "two at a table", status_code=404)
    assert {
        (row["cost"], len(json.loads(row["scores"]))) for row in rows_of(client, tournament)
    } == {("", 3)}
