import threading
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from matches.workers import steps
from tests.support.accounts import browser_of, player
from tests.support.modules import fresh_copy

pytestmark = pytest.mark.django_db


def test_a_failing_step_is_set_aside_and_the_others_keep_their_pace(time_machine):
    own = fresh_copy(steps)
    ran = []
    own.add(lambda: ran.append("broken") or 1 / 0, every=timedelta(seconds=1))
    own.add(lambda: ran.append("sound"), every=timedelta(seconds=10))
    time_machine.move_to(0, tick=False)

    for _ in range(31):
        own.run_due()
        time_machine.shift(1)

    assert ran == ["broken", "sound", "sound", "sound", "broken", "sound"]


def test_a_slow_step_delays_no_other():
    own = fresh_copy(steps)
    stop = threading.Event()
    own.add(stop.wait, every=timedelta(0))
    own.add(stop.set, every=timedelta(0))

    own.run(stop)

    assert stop.wait(30)


def test_expired_sessions_are_cleared(time_machine):
    browser_of(player("Ada"))
    time_machine.move_to(timezone.now() + timedelta(days=400))
    browser_of(player("Bo"))

    steps.run_due()

    assert Session.objects.count() == 1
