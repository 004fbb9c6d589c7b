import pytest
from django.core.management import call_command

from lobby.tournaments.models import Booking, Entrant, Table, Tournament
from lobby.tournaments.services import entries, organising
from matches import services
from matches.models import Seat
from tests.lobby.tournaments.support import enter, named, next_round, play, table_of
from tests.support.tables import guest

pytestmark = pytest.mark.django_db(transaction=True)


def stored():
    return [
        list(rows.order_by(*columns[:2]).values_list(*columns))
        for rows, *columns in (
            (Tournament.objects, "pk", "cards_played"),
            (Entrant.objects, "pk", "removed", "points", "score", "played"),
            (Table.objects, "pk", "scores", "absent"),
            (Booking.objects, "table", "seat", "entrant", "points", "score", "played"),
            (Seat.objects, "pk", "name", "name_key"),
        )
    ]


def test_the_upgrade_counts_earlier_results_as_they_are_counted_in_play():
    for options in ({"seats": 3}, {"format": "round-robin"}):
        event = organising.create(guest(), "Friday", organising.Options(**options))
        enter(event, *"ABCDEF")
        tables = next_round(event)
        services.leave(table_of(event, "A"), named(event, "A").identity)
        for table in tables:
            play(table.code)
        entries.remove(named(event, "B"))
        next_round(event)
    counted = stored()

    call_command("migrate", "tournaments", "0001", verbosity=0)
    call_command("migrate", "tournaments", verbosity=0)

    assert stored() == counted
