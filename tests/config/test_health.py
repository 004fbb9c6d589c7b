from datetime import timedelta

import pytest

from tests.support.tables import guest, table


@pytest.mark.django_db
def test_health_fails_when_turns_go_unswept(client, time_machine):
    time_machine.move_to(0)
    table(guest(), guest())
    assert client.get("/healthz").status_code == 200

    time_machine.shift(timedelta(minutes=1))

    answer = client.get("/healthz")
    assert (answer.status_code, answer.json()["turn_clock"]) == (503, "late")
