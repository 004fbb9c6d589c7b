from concurrent.futures import BrokenExecutor, Future

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains

from matches.records.snapshot import load
from matches.runtime.processes import ProcessPool
from matches.workers import house, sweeper
from tests.support.tables import browser_guest, guest, play_round, table

pytestmark = pytest.mark.django_db


@pytest.fixture
def thoughts(monkeypatch):
    """Each is (the pool that was asked, its answer to come)."""
    asked = []

    def submit(pool, *_):
        asked.append((pool, Future()))
        return asked[-1][1]

    monkeypatch.setattr(ProcessPool, "submit", submit)
    yield asked
    for _, thought in asked:
        if not thought.done():
            thought.set_exception(BrokenExecutor())


def test_a_bot_whose_process_dies_is_asked_again_and_not_played_at_random(thoughts):
    code = table(guest(), bots=["perfect"])
    house.take_turns(load(code))
    thoughts[0][1].set_exception(BrokenExecutor())
    house.wait_until_idle()
    assert load(code).game.sealed == (None, None)

    house.take_turns(load(code))
    assert len(thoughts) == 2


def test_a_bot_in_the_queue_is_neither_swept_nor_a_sign_of_a_late_clock(thoughts, time_machine):
    house.take_turns(load(table(guest(), bots=["perfect"])))
    time_machine.move_to(timezone.now() + 2 * sweeper.LATE)
    assert (sweeper.sweep(), sweeper.is_late()) == (0, False)
    thoughts[0][1].set_exception(BrokenExecutor())
    assert (sweeper.is_late(), sweeper.sweep(), len(thoughts)) == (True, 1, 2)


def test_the_long_solve_queues_apart_from_every_other_move(thoughts):
    ada = guest()
    code = table(ada, bots=["perfect"])
    house.take_turns(load(table(guest(), bots=["master"])))
    for card in range(1, 6):
        house.take_turns(load(code))
        play_round(code, [ada], [card, card])
    masters, *by_round = (pool for pool, _ in thoughts)
    assert [pool is masters for pool in by_round] == [True, True, True, False, True]


@pytest.mark.parametrize(("seats", "times"), [(2, 1), (3, 0)])
def test_a_waiting_room_offers_perfect_at_two_seats(client, seats, times):
    code = table(browser_guest(client), seats=seats)
    assertContains(client.get(f"/m/{code}"), 'value="perfect"', count=times)
