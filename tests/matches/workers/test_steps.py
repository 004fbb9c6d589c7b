import threading
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from matches.workers import steps
from tests.support.accounts import browser_of, player

pytestmark = pytest.mark.django_db


def test_a_failing_step_is_set_aside_and_the_others_keep_their_pace(monkeypatch, time_machine):
    monkeypatch.setattr(steps, "_steps", [])
    ran = []
    steps.add(lambda: ran.append("broken") or 1 / 0, every=timedelta(seconds=1))
    steps.add(lambda: ran.append("sound"), every=timedelta(seconds=10))
    time_machine.move_to(0, tick=False)

    for _ in range(31):
        steps.run_due()
        time_machine.shift(1)

    assert ran == ["broken", "sound", "sound", "sound", "broken", "sound"]


def test_a_slow_step_delays_no_other(monkeypatch):
    monkeypatch.setattr(steps, "_steps", [])
    stop = threading.Event()
    steps.add(stop.wait, every=timedelta(0))
    steps.add(stop.set, every=timedelta(0))

    steps.run(stop)

    assert stop.wait(30)


def test_expired_sessions_are_cleared(time_machine):
    browser_of(player("Ada"))
    time_machine.move_to(timezone.now() + timedelta(days=400))
    browser_of(player("Bo"))

    steps.run_due()

    assert Session.objects.count() == 1
