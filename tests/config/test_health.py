from datetime import timedelta

import pytest
from django.utils import timezone

from matches.workers import sweeper
from tests.support.tables import guest, table


@pytest.mark.django_db
def test_health_fails_when_turns_go_unswept(client, time_machine):
    time_machine.move_to(0)
    table(guest(), guest())
    assert client.get("/healthz").status_code == 200

    time_machine.shift(timedelta(minutes=1))

    answer = client.get("/healthz")
    assert (answer.status_code, answer.json()["turn_clock"]) == (503, "late")


@pytest.mark.django_db
def test_health_fails_while_clocks_are_far_in_the_future(client, time_machine):
    time_machine.move_to(timezone.now())
    table(guest(), guest())

    time_machine.shift(-timedelta(hours=1))
    assert client.get("/healthz").status_code == 503

    sweeper.restart_clocks_from_the_future()
    assert client.get("/healthz").status_code == 200
