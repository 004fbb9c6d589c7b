"""A request reads no more in a later round. The growth benchmark has the times."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from lobby.tournaments.overview import load
from lobby.tournaments.services import organising
from tests.lobby.tournaments.support import enter, next_round, page, phone_in, play, play_round

pytestmark = pytest.mark.django_db


def rows_read(visit):
    with CaptureQueriesContext(connection) as queries:
        visit()
    with connection.cursor() as cursor:
        reads = [each["sql"] for each in queries if each["sql"].startswith("SELECT")]
        return sum(len((cursor.execute(sql), cursor.fetchall())[1]) for sql in reads)


def test_no_page_reads_the_earlier_rounds(client, tournament):
    phone = phone_in(tournament, "A")
    enter(tournament, *"BCD")
    visits = [(phone, ""), (phone, "panel"), (phone, "results"), (client, "projector")]

    def rows_after_a_change(browser, route):
        organising.amend(tournament.code, name="Class 4B")
        return rows_read(lambda: page(browser, tournament, route))

    counts = []
    for _ in range(3):
        tables = next_round(tournament)
        counts.append([rows_after_a_change(*each) for each in [*visits, (client, "manage")]])
        for table in tables:
            play(table.code)

    assert counts[0] == counts[1] == counts[2]


def test_a_version_is_worked_out_once(tournament, django_assert_num_queries):
    enter(tournament, *"ABCD")
    play_round(tournament)
    first = load(tournament.code)

    with django_assert_num_queries(1):
        assert load(tournament.code) is first


def test_a_large_rooms_results_come_a_page_at_a_time_and_can_be_searched(client, tournament):
    enter(tournament, *(f"Pupil {number}" for number in range(60)))

    links = [
        page(client, tournament, f"results?{query}").count("/entrants/")
        for query in ("", "page=2", "name=+PUPIL+5")
    ]

    assert links == [50, 10, 11]
