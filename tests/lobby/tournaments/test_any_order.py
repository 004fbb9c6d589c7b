"""People join, leave, are removed and hurried, in any order. The promises are checked against the
matches themselves, and against a model that knows only what each person did."""

from collections import Counter, defaultdict
from datetime import timedelta
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
import time_machine
from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from lobby.accounts.models import User
from lobby.tournaments.display import Page
from lobby.tournaments.models import Table
from lobby.tournaments.overview import load
from lobby.tournaments.refusals import Removed, TournamentOver
from lobby.tournaments.services import entries, organising, rounds
from lobby.tournaments.views.pages import live_context
from matches import services
from matches.models import Match, Move, Seat
from matches.records import snapshot
from matches.refusals import BadToken, TooFewPlayers
from matches.services import lifecycle
from tests.lobby.tournaments.support import play
from tests.support.tables import account, guest

chance = Random()
anybody = st.integers(0, 59)
in_play = precondition(lambda self: self.now.live_tables)


class Evening(RuleBasedStateMachine):
    options = None

    def __init__(self):
        super().__init__()
        self.undo = transaction.atomic()
        self.undo.__enter__()
        self.travel = time_machine.travel(timezone.now(), tick=False)
        self.time = self.travel.start()
        chance.seed(0)
        self.people, self.out, self.removed, self.left = {}, set(), set(), set()
        self.ended, self.was_ended_early, self.stayed, self.final = {}, False, None, None

    def teardown(self):
        self.travel.stop()
        transaction.set_rollback(True)
        self.undo.__exit__(None, None, None)

    @property
    def now(self):
        return load(self.code)

    def pick(self, number, among=None):
        among = sorted(self.people if among is None else among)
        return self.now.entrants[among[number % len(among)]]

    def table(self, number):
        return self.now.live_tables[number % len(self.now.live_tables)]

    @initialize(people=st.integers(2, 5), most_rounds=st.sampled_from([None, None, 3]))
    def open_the_doors(self, people, most_rounds):
        options = organising.Options(rounds=most_rounds, **self.options)
        self.code = organising.create(guest(), "Friday", options).code
        for _ in range(people):
            self.join()
        self.next_round()

    @precondition(lambda self: len(self.people) < 7)
    @rule()
    def join(self):
        tournament = self.now.tournament
        person = account(User.objects.create(username=f"Person{User.objects.count()}."))
        if tournament.is_over or tournament.round == tournament.rounds:
            with pytest.raises(TournamentOver):
                entries.join(self.code, person)
        else:
            self.people[entries.join(self.code, person).pk] = person

    @rule(who=anybody)
    def sit_out(self, who):
        entries.leave(entrant := self.pick(who))
        self.out.add(entrant.pk)
        self.left.discard(entrant.pk)

    @precondition(lambda self: self.out | self.removed)
    @rule(who=anybody)
    def come_back(self, who):
        entrant = self.pick(who, self.out | self.removed)
        if entrant.pk in self.removed:
            with pytest.raises(Removed):
                entries.join(self.code, self.people[entrant.pk])
        else:
            entries.return_to_match(entries.join(self.code, self.people[entrant.pk]))
            self.out.discard(entrant.pk)
            self.left.discard(entrant.pk)

    @in_play
    @rule(which=anybody, who=anybody)
    def leave_the_match(self, which, who):
        table = self.table(which)
        entrant = self.pick(who, filter(None, table.seating))
        if entrant.pk in self.removed:
            with pytest.raises(BadToken):
                services.come_back(table.code, entrant.identity)
            return
        if not snapshot.load(table.code).seat_of(entrant.identity).has_left:
            self.left.add(entrant.pk)
            self.out.add(entrant.pk)
        services.leave(table.code, entrant.identity)

    @rule(who=anybody)
    def remove(self, who):
        entries.remove(entrant := self.pick(who))
        self.removed.add(entrant.pk)
        self.final = None

    @precondition(lambda self: self.removed)
    @rule(who=anybody)
    def undo_a_removal(self, who):
        entries.restore(entrant := self.pick(who, self.removed))
        self.removed.discard(entrant.pk)
        self.final = None
        assert {seat.user_id for seat in entries.seats_of(entrant)} <= {entrant.user_id}

    @in_play
    @rule(which=anybody)
    def hurry(self, which):
        before = snapshot.load(self.table(which).code)
        after = services.hurry(before.match.code, before.match.round)
        assert after.game == before.game
        for seat in [seat for seat in before.yet_to_bid() if not seat.is_bot]:
            assert after.state(seat)["ms_left"] == min(before.state(seat)["ms_left"], 10_000)

    @in_play
    @rule(which=anybody, turns=st.sampled_from([1, 11]))
    def play_at_a_table(self, which, turns):
        self.play(self.table(which).code, turns)

    def play(self, code, turns):
        self.time.shift(timedelta(seconds=7))  # past the head start
        play(code, turns)

    @in_play
    @rule(which=anybody)
    def nobody_bids(self, which):
        code = self.table(which).code
        while not (now := snapshot.load(code)).is_over:
            for seat in [seat for seat in now.yet_to_bid() if seat.is_bot]:
                services.place_bot_bid(
                    code, seat.number, now.match.round, now.game.hands[seat.number][0]
                )
            self.time.shift(timedelta(minutes=1))
            services.play_overdue(code)

    @in_play
    @rule(which=anybody)
    def an_admin_abandons_a_match(self, which):
        services.abandon(self.table(which).code)

    @rule(times=st.integers(1, 3))
    def play_on(self, times):
        for _ in range(times):
            for table in self.now.live_tables:
                self.play(table.code, 11)
            self.note_endings()
            self.next_round()

    def next_round(self):
        before, present = self.now, self.people.keys() - self.out - self.removed
        if before.tournament.is_over:
            return
        if before.hold_up:
            with pytest.raises(TooFewPlayers, match=before.hold_up):
                rounds.start_round(self.code, before.tournament.round + 1)
            assert len(present) < 2 or (self.is_round_robin and not self.unmet(present))
            return
        rounds.start_round(self.code, before.tournament.round + 1)
        if self.now.tournament.round > before.tournament.round:
            seated = [each for table in self.now.tables for each in table.seating if each]
            assert sorted(seated + self.now.tournament.resting) == sorted(present)
            assert self.is_round_robin or not self.now.tournament.resting
        else:
            assert not self.unmet(self.people.keys() - self.removed)

    @precondition(lambda self: self.now.tournament.round > 1 or self.now.hold_up)
    @rule()
    def end_it(self):
        self.was_ended_early |= not self.now.tournament.is_over
        organising.finish(self.code)

    @property
    def is_round_robin(self):
        return self.options["format"] == "round-robin"

    def meetings(self):
        tables = Table.objects.filter(tournament__code=self.code).exclude(match__status="abandoned")
        return Counter(map(frozenset, tables.values_list("seating", flat=True)))

    def unmet(self, among):
        return {*map(frozenset, combinations(among, 2))} - self.meetings().keys()

    def note_endings(self):
        """By match: who sat there, their scores, and who had no claim to them."""
        finished = Table.objects.filter(tournament__code=self.code, match__status="finished")
        for match, seating in finished.exclude(match__in=self.ended).values_list(
            "match", "seating"
        ):
            chosen = Move.objects.filter(seat__match=match, auto=False)
            came = {seating[seat] for seat in chosen.values_list("seat__number", flat=True)}
            walked_out = Move.objects.filter(
                seat__match=match, seat__has_left=True, round=11, auto=True
            )
            came -= {seating[seat] for seat in walked_out.values_list("seat__number", flat=True)}
            absent = {each for each in seating if each not in came or each in self.removed}
            scores = Seat.objects.filter(match=match).values_list("score", flat=True)
            self.ended[match] = dict(zip(seating, scores, strict=True)), absent
            self.out |= absent - self.removed

    @invariant()
    def the_promises_hold(self):
        self.note_endings()
        now = self.now
        assert set(now.present) == self.people.keys() - self.out - self.removed
        assert not Match.objects.filter(rated=True).exists()
        self.check_standings(now)
        self.check_the_removed(now)
        self.check_nobody_is_stranded(now)
        if self.is_round_robin:
            assert all(len(pair - {None}) == 2 and n == 1 for pair, n in self.meetings().items())
        if now.is_over:
            self.check_the_end(now)

    def check_standings(self, now):
        dropped = {pk for pk, each in now.entrants.items() if each.dropped_out}
        discounted = self.removed | dropped if self.is_round_robin else set()
        expected = defaultdict(lambda: (0, 0, 0))
        for scores, absent in self.ended.values():
            for one in scores.keys() - absent if discounted.isdisjoint(scores) else ():
                beaten = sum(
                    1
                    if other in absent or score < scores[one]
                    else Fraction(score == scores[one], 2)
                    for other, score in scores.items()
                    if other != one
                )
                points, score, played = expected[one]
                share = Fraction(beaten, len(scores) - 1)
                expected[one] = points + 12 * share, score + scores[one], played + 1
        stored = {each.pk: (each.points, each.score, each.played) for each in now.standings}
        assert stored == {each: expected[each] for each in self.people.keys() - self.removed}

    def check_the_removed(self, now):
        names = {self.people[each].name for each in self.removed}
        assert not Seat.objects.filter(name__in=names).exists()
        accounts = [self.people[each].identity.user_id for each in self.removed]
        assert not Seat.objects.live().filter(user__in=accounts).exists()
        public = render_to_string("tournaments/page.html#regions", live_context(Page(now), ""))
        assert not any(name in public for name in names)

    def check_nobody_is_stranded(self, now):
        for table in now.live_tables:
            for each in set(table.seating) - self.removed - self.left - {None}:
                assert Page(now, self.people[each].identity).your_table == table.code
        assert now.is_over == (now.tournament.is_over and not now.live_tables)

    def check_the_end(self, now):
        table = [(each.pk, now.ranks[each.pk], each.points, each.score) for each in now.standings]
        if self.stayed is None:
            self.stayed = self.people.keys() - self.out - self.removed
            self.check_equal_terms(now)
        assert table == (self.final or table)
        self.final = table
        assert all(row.entrant.played for row in Page(now).podium)

    def check_equal_terms(self, now):
        if not self.is_round_robin:
            return
        if not self.was_ended_early and now.tournament.rounds_left:
            assert not self.unmet(self.people.keys() - self.removed)
        if not self.unmet(self.stayed):
            played = {each for each in self.stayed if any(each in pair for pair in self.meetings())}
            for each in [each for each in now.standings if each.pk not in self.stayed]:
                assert each.dropped_out or not self.unmet([each.pk, *played])
                assert not each.dropped_out or self.unmet_by(each.pk, now)
            self.check_those_who_count_have_met(now)

    def unmet_by(self, one, now):
        counted = [each.pk for each in now.standings if not each.dropped_out]
        return [other for other in counted if self.unmet([one, other])]

    def check_those_who_count_have_met(self, now):
        """But for two who went after the same round, and so are on equal terms."""
        last = {each: table.round for table in now.all_tables() for each in table.seating}
        came = [each.pk for each in now.standings if each.pk in last and not each.dropped_out]
        last |= dict.fromkeys(now.tournament.resting, now.tournament.round)
        came = [each for each in came if any(each in pair for pair in self.meetings())]
        for one, other in self.unmet(came):
            assert last[one] == last[other]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("options", "evenings"),
    [
        ({"format": "round-robin"}, 25),
        ({"format": "swiss"}, 12),
        ({"format": "swiss", "seats": 3}, 6),
    ],
    ids=str,
)
def test_the_promises_hold_in_any_order(options, evenings, monkeypatch):
    # The decks, the clock's cards and the pairing's lots.
    monkeypatch.setattr(lifecycle, "rng", chance)
    monkeypatch.setattr(rounds, "Random", lambda _: chance)
    run_state_machine_as_test(
        type("Evening", (Evening,), {"options": options}),
        settings=settings(
            max_examples=evenings,
            stateful_step_count=16,
            derandomize=True,
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
