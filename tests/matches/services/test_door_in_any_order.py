"""People come, are removed, block one another, sign up and play again, while the door swings.

The model knows each person by who they are. Every time they come, they give a new name.
"""

from collections import Counter
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

from lobby import matchmaking
from lobby.accounts import lifecycle
from lobby.accounts.models import User
from matches import services
from matches.identity.subjects import Subject
from matches.models import Block, Match, Removal
from matches.records.snapshot import load
from matches.refusals import DoorClosed, NotHost, TableFull
from matches.services import door, rematches, reports
from tests.support.machines import Machine
from tests.support.tables import guest, play_out, table

PEOPLE, SEATS, HOST = 5, 4, 0
anybody, any_guest = st.integers(0, PEOPLE - 1), st.integers(1, PEOPLE - 1)

seen = Counter()


class Door(Machine):
    @initialize()
    def make_a_table(self):
        self.people, self.names = [guest() for _ in range(PEOPLE)], map(str, count())
        self.code = table(self.people[HOST], seats=SEATS, auto_start=False)
        self.seated, self.removed, self.blocks = [HOST], set(), set()
        self.is_closed, self.invited = False, None

    def is_blocked_here(self, who):
        return any((each, who) in self.blocks for each in self.seated)

    def why_not(self, who):
        kept = set(self.invited or ()) - set(self.seated)
        if who not in kept and len(self.seated) + len(kept) >= load(self.code).match.seat_count:
            return "full"
        if self.is_closed:
            return "closed"
        if who in self.removed:
            return "removed from a rematch" if self.invited else "removed"
        return "blocked" if self.is_blocked_here(who) else None

    @rule(who=any_guest)
    def come(self, who):
        why = None if who in self.seated else self.why_not(who)
        seen[why] += 1
        person = replace(self.people[who], name=next(self.names))
        if why:
            with pytest.raises(TableFull if why == "full" else DoorClosed):
                services.join(self.code, person)
        elif who in self.seated or self.invited is None or self.is_one_of_several_awaited():
            services.join(self.code, person)
            self.seated += [] if who in self.seated else [who]

    def is_one_of_several_awaited(self):
        """The last seat would start a rematch, which `play_again` does instead."""
        return len(self.seated) + 1 < load(self.code).match.seat_count

    @rule(one=any_guest, other=any_guest)
    def come_together(self, one, other):
        self.come(one)
        self.come(other)

    @precondition(lambda self: set(self.seated[1:]) - set(self.invited or ()))
    @rule(pick=anybody)
    def remove(self, pick):
        removable = sorted(set(self.seated[1:]) - set(self.invited or ()))
        who = removable[pick % len(removable)]
        name = load(self.code).seat_of(self.people[who].identity).name
        services.remove_seat(self.code, self.people[HOST].identity, name)
        self.seated.remove(who)
        self.removed.add(who)
        self.come(who)

    @precondition(lambda self: self.removed)
    @rule(pick=anybody)
    def let_back_in(self, pick):
        who = sorted(self.removed)[pick % len(self.removed)]
        removal = Removal.about(self.people[who].identity).get(match__code=self.code)
        door.let_back_in(self.code, self.people[HOST].identity, removal.pk)
        self.removed.remove(who)

    @rule(who=st.sampled_from([HOST, HOST, 1]), closed=st.sampled_from([False, False, True]))
    def move_the_door(self, who, closed):
        if who == HOST:
            door.set_door(self.code, self.people[who].identity, closed=closed)
            self.is_closed = closed
        else:
            with pytest.raises(NotHost):
                door.set_door(self.code, self.people[who].identity, closed=closed)

    @rule(who=anybody, whom=any_guest)
    def block_or_unblock(self, who, whom):
        blocker, other = self.people[who].identity, self.people[whom].identity
        if (who, whom) in self.blocks:
            reports.unblock(blocker, Block.about(other).get(blocker.lookup()).pk)
        elif who != whom:
            reports.block(blocker, Subject("Pest", other))
        self.blocks ^= {(who, whom)} if who != whom else set()
        self.come(whom)

    @rule(who=anybody)
    def sign_up(self, who):
        """And carry on from another device, which never was that guest."""
        person = self.people[who]
        if not person.identity.user_id:
            user = User.objects.create(username=f"Person {who}")
            lifecycle.join.begin(person.identity.guest_digest, user_id=user.pk)
            self.people[who] = replace(person, identity=replace(guest().identity, user_id=user.pk))

    @precondition(lambda self: len(self.seated) > 1)
    @rule()
    def play_again(self):
        host = self.people[HOST]
        if all((HOST, who) in self.blocks for who in self.seated[1:]):
            return
        if self.invited:
            rematches.start_without_the_rest(self.code, host.identity)
        else:
            services.start(self.code, host.identity, fill=False)
        play_out(self.code, *(self.people[who] for who in self.seated))
        self.code = services.rematch(self.code, host)[0].match.code
        # As when one of its players deletes their account, which is how a stranger could get in.
        Match.objects.filter(code=self.code).update(seat_count=SEATS)
        self.invited, self.seated, self.is_closed = self.seated, [HOST], False

    @rule(one=anybody, other=anybody)
    def seek(self, one, other):
        if one == other:
            return
        assert matchmaking.seek(self.people[one]) is None
        met = matchmaking.seek(self.people[other])
        is_kept_apart = bool({(one, other), (other, one)} & self.blocks)
        seen["kept apart"] += is_kept_apart
        assert (met is None) == is_kept_apart
        for who in (one, other):
            matchmaking.stop_seeking(self.people[who].identity)

    @invariant()
    def the_door_would_answer_everybody_as_the_model_does(self):
        here = Match.objects.filter(code=self.code)
        for who, person in enumerate(self.people):
            is_shut = self.is_closed or who in self.removed or self.is_blocked_here(who)
            assert here.filter(door.open_to(person.identity)).exists() != is_shut

    @invariant()
    def the_table_has_those_whom_the_model_has(self):
        seats = load(self.code).seats
        assert len(seats) == len(self.seated)
        assert all(
            self.people[w].identity.holds(s) for w, s in zip(self.seated, seats, strict=True)
        )


@pytest.mark.django_db
def test_nobody_gets_past_the_door_a_removal_or_a_block():
    Door.run(runs=20, steps=30)

    tried = {None, "full", "closed", "removed", "removed from a rematch", "blocked", "kept apart"}
    assert set(+seen) == tried
