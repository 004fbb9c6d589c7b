"""Threads against a real, committed database."""

import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from matches import services
from matches.models import Match, Move
from matches.records import audit, recent
from matches.records.snapshot import load
from matches.refusals import Refusal
from matches.runtime import database
from matches.signals import match_changed
from matches.workers import house, sweeper
from tests.support.tables import guest, table

pytestmark = pytest.mark.django_db(transaction=True)


def together(*jobs):
    barrier = threading.Barrier(len(jobs))

    def run(job):
        barrier.wait()
        try:
            with suppress(Refusal):
                return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def make_overdue(code):
    long_ago = timezone.now() - timedelta(minutes=5)
    Match.objects.filter(code=code).update(clock_started_at=long_ago, due_at=long_ago)


def test_bids_that_race_sweepers_leave_one_bid_a_seat_and_resolve_the_round_once():
    ada, bo = guest(), guest()
    for _ in range(10):
        code = table(ada, bo)
        make_overdue(code)

        together(
            lambda code=code: services.place_bid(code, ada.identity, 1, 4),
            lambda code=code: services.place_bid(code, bo.identity, 1, 9),
            sweeper.sweep,
            sweeper.sweep,
        )

        log = load(code).log()
        assert Move.objects.filter(seat__match__code=code).count() == 2
        assert [event["type"] for event in log["events"]].count("round_resolved") == 1
        assert log["round"] == 2


def test_a_double_click_on_join_takes_one_seat():
    code, visitor = table(guest(), seats=4), guest()

    together(*[lambda: services.join(code, visitor)] * 3)

    assert len(load(code).seats) == 2


def test_the_sweeper_runs_the_strategy_of_a_bot_whose_turn_was_swallowed():
    match_changed.disconnect(house.take_turns)
    try:
        code = table(guest(), bots=["rank-match"], turn_ms=600_000)
    finally:
        match_changed.connect(house.take_turns)
    make_overdue(code)

    sweeper.sweep()
    house.wait_until_idle()

    prize = load(code).match.prizes[0]
    assert list(Move.objects.values_list("card", "auto")) == [(prize + 3 + (prize < 0), False)]


def test_what_a_bot_is_shown_needs_no_django_to_read():
    snapshot = services.join(table(guest(), bots=["house"], seats=3), guest())[0]
    house.wait_until_idle()

    assert b"matches.models" not in pickle.dumps(snapshot.state(snapshot.seats[1]))


def test_a_bid_that_was_rolled_back_is_forgotten_although_its_version_comes_again():
    ada, bo = guest(), guest()
    code = table(ada, bo)
    with transaction.atomic():
        services.place_bid(code, ada.identity, 1, 7)
        transaction.set_rollback(True)
        believed = recent.copy_of(code)
    services.place_bid(code, ada.identity, 1, 2)
    recent.keep(believed)  # as if another process had taken that second bid

    assert services.place_bid(code, bo.identity, 1, 5).game.rounds[0].bids == (2, 5)


def test_an_ordinary_bid_reads_no_rows():
    ada, bo = guest(), guest()
    code = table(ada, bo)

    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        services.place_bid(code, ada.identity, 1, 7)
        services.place_bid(code, bo.identity, 1, 2)

    assert [query["sql"].split()[0] for query in queries] == ["UPDATE", "INSERT", "INSERT"] * 2


def test_writes_that_share_a_commit_see_one_another_and_survive_a_refusal():
    ada, bo = guest(), guest()
    code = table(ada, bo)
    all_queued = threading.Event()
    database.submit_write(all_queued.wait)

    bids = [(ada, 1, 7), (ada, 1, 8), (bo, 1, 2), (bo, 2, 2), (ada, 2, 1)]
    futures = [
        database.submit_write(services.place_bid, code, who.identity, *bid) for who, *bid in bids
    ]
    all_queued.set()

    # PostgreSQL's writes run side by side, so which of them are refused varies.
    accepted = sum(future.exception() is None for future in futures)
    assert Move.objects.count() == accepted >= 2
    assert audit.differences(code) == []


def test_a_failed_write_takes_nothing_else_down_with_it():
    ada, bo = guest(), guest()
    code = table(ada, bo)

    @transaction.atomic
    def half_done():
        Match.objects.update(listed=False)
        Match.objects.update(seat_count=9)

    failing = database.submit_write(half_done)
    sound = database.submit_write(services.place_bid, code, ada.identity, 1, 7)

    assert isinstance(failing.exception(), IntegrityError)
    assert sound.result().game.sealed == load(code).game.sealed == (7, None)
    assert load(code).match.listed


@pytest.mark.parametrize(("round_number", "card"), [(1, 8), (2, 7), (2, 12)])
def test_the_database_itself_refuses_an_impossible_move(round_number, card):
    ada = guest()
    seat = services.place_bid(table(ada, guest()), ada.identity, 1, 7).seats[0]

    with pytest.raises(IntegrityError):
        Move.objects.create(seat=seat, round=round_number, card=card, version=99)
