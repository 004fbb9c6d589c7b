from datetime import timedelta

import pytest
from django.utils import timezone

from lobby.tournaments.models import Tournament
from lobby.tournaments.services import organising
from matches import services


@pytest.fixture
def tournament(client):
    """Organised by `client`, a guest, with the form's defaults."""
    client.get("/t/")
    form = {"name": "Class 4B", "format": "swiss", "seats": 2, "turn_ms": 45000, "entry": "people"}
    client.post("/t/", form, follow=True)
    return Tournament.objects.get()


@pytest.fixture
def round_robin(tournament):
    organising.amend(tournament.code, format="round-robin")
    return Tournament.objects.get()


@pytest.fixture
def wait(time_machine):
    """Lets so many seconds pass at a table. Otherwise time stands still."""
    time_machine.move_to(timezone.now(), tick=False)

    def wait(code, seconds):
        time_machine.shift(timedelta(seconds=seconds))
        return services.play_overdue(code)

    return wait
