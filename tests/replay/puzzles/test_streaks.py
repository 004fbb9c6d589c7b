"""A player comes and goes, against a model that knows only their own calendar."""

from datetime import UTC, date, datetime, timedelta, timezone

import pytest
import time_machine
from django.db import transaction
from django.test import Client
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from replay.puzzles.daily import puzzle_for
from replay.puzzles.streaks import DAY, Calendar, streak

TODAY = date(2026, 12, 26)
NOON = datetime(2026, 12, 26, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("days_ago", "days"), [([], 0), ([0, 1, 2], 3), ([1, 2], 2), ([0, 2, 3], 1), ([2, 3], 0)]
)
@pytest.mark.parametrize("is_timed", [True, False])
def test_a_streak_counts_whole_days_in_a_row_up_to_today_or_yesterday(days_ago, days, is_timed):
    finished = {TODAY - ago * DAY: NOON - ago * DAY if is_timed else None for ago in days_ago}
    assert streak(finished, Calendar(NOON, None)) == days


def test_answering_old_days_makes_no_streak():
    assert streak({TODAY - ago * DAY: NOON for ago in range(9)}, Calendar(NOON, UTC)) == 2


def test_monday_afternoon_and_tuesday_evening_in_los_angeles_are_in_a_row_with_no_zone_known():
    monday, tuesday = datetime(2026, 12, 28, 23, tzinfo=UTC), datetime(2026, 12, 30, 2, tzinfo=UTC)
    assert streak({monday.date(): monday}, Calendar(tuesday, None)) == 1
    finished = {each.date(): each for each in (monday, tuesday)}
    assert streak(finished, Calendar(tuesday, None)) == 2
    assert streak(finished, Calendar(tuesday, UTC)) == 1


class Player(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.undo = transaction.atomic()
        self.undo.__enter__()
        self.travel = time_machine.travel(NOON, tick=False)
        self.time, self.browser = self.travel.start(), Client()
        self.answers, self.on_time, self.level = {}, set(), 1

    def teardown(self):
        self.travel.stop()
        transaction.set_rollback(True)
        self.undo.__exit__(None, None, None)

    @property
    def today(self):
        return datetime.now(self.zone).date()

    def answered(self, day):
        return sum(each == day for each, _ in self.answers)

    @initialize(minutes=st.sampled_from([-720, -480, 0, 345, 840]))
    def arrive(self, minutes):
        self.zone = timezone(timedelta(minutes=minutes))
        self.browser.cookies["utc_offset"] = minutes
        self.browser.get("/puzzles/")

    def answer(self, url, day, number, is_right):
        options = puzzle_for(day, number).options
        card = next(card for card in options.hand if (card in options.good) == is_right)
        self.time.shift(1)
        page = self.browser.post(url, {"card": card}, follow=True)
        if (day, number) not in self.answers:
            self.answers[day, number] = is_right
            self.level = min(self.level + 1, 5) if is_right else max(self.level - 1, 1)
            if self.answered(day) == 5 and self.today <= day + DAY:
                self.on_time.add(day)
        assert ("Right!" in page.text) == self.answers[day, number]

    @rule(hours=st.sampled_from([1, 11, 23, 24, 27, 49]))
    def wait(self, hours):
        self.time.shift(timedelta(hours=hours))

    @rule(ago=st.sampled_from([0, 0, 0, 1, 2]), upto=st.sampled_from([3, 5]), right=st.booleans())
    def play_a_day(self, ago, upto, right):
        day = self.today - ago * DAY
        for number in range(1, upto + 1):
            self.answer(f"/puzzles/{day}/{number}/bid", day, number, right)

    @rule(right=st.booleans())
    def play_one_more(self, right):
        url = self.browser.get("/puzzles/more/").url
        assert self.browser.get("/puzzles/more/").url == url
        day, number = date.fromisoformat(url.split("/")[-2]), int(url[-1])
        assert (number, (day, number) in self.answers) == (self.level, False)
        self.answer(f"{url}/bid", day, number, right)

    @invariant()
    def the_page_agrees(self):
        shown = self.browser.get("/puzzles/").context
        day, days = self.today if self.today in self.on_time else self.today - DAY, 0
        while day - days * DAY in self.on_time:
            days += 1
        assert (shown["day"], shown["streak"]) == (self.today, days)
        week = (self.today - ago * DAY for ago in range(1, 8))
        left = next((day for day in week if 0 < self.answered(day) < 5), None)
        assert shown["unfinished"] == (left and {"day": left, "number": 4})


@pytest.mark.django_db
def test_days_streaks_offers_and_levels_follow_the_player_in_any_zone():
    quick = settings(
        max_examples=12,
        stateful_step_count=14,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Player, settings=quick)
