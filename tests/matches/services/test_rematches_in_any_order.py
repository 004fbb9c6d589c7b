"""People accept, withdraw and start, while an agent comes and goes, through a series of rematches.

The model knows each player by who they are, and never by name: here names repeat.
"""

from collections import Counter
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

from matches import services
from matches.models import Agent, Match
from matches.records.snapshot import load
from matches.services import challenges, rematches
from tests.support.accounts import agent_of, player
from tests.support.machines import Machine
from tests.support.tables import browser_guest, guest, play_out, registered, table

LINE_UPS = ["pp", "pa", "ppa", "ppp", "pb", "ppb", "pab", "ppab", "pabb"]
anybody = st.integers(0, 11)
on_offer = precondition(lambda self: self.offer)


class Series(Machine):
    @initialize(line_up=st.sampled_from(LINE_UPS), winner=anybody)
    def play_the_first_match(self, line_up, winner):
        """Of people, an agent and bots. A first bot is removed, which leaves a "Moth 2"."""
        self.clients = {f"person {n}": Client() for n in range(line_up.count("p"))}
        self.players = {who: browser_guest(each, "Sam") for who, each in self.clients.items()}
        self.agent = agent_of(player("Owner"), "Sampler")
        self.is_online, self.elsewhere, self.wins = True, None, Counter()
        if "a" in line_up:
            self.players["agent"] = registered(self.agent)
        host, *others = self.players.values()
        code = table(host, seats=4, auto_start=False)
        if bots := line_up.count("b"):
            for _ in range(bots + 1):
                services.add_bot(code, host.identity, "house")
            services.remove_seat(code, host.identity, "Moth")
        for other in others:
            services.join(code, other)
        services.start(code, host.identity, fill=False)
        self.names = {self.who(seat): seat.name for seat in load(code).seats}
        self.finish(code, winner)

    def who(self, seat):
        held = (who for who, each in self.players.items() if each.identity.holds(seat))
        return next(held, seat.name)

    def at(self, code):
        return {self.who(seat): seat for seat in load(code).seats}

    def finish(self, code, winner):
        seats = self.at(code)
        there = [self.players[who] for who in seats if who in self.players]
        ended = play_out(code, *there, winner=winner % len(seats))
        self.wins.update(self.who(seat) for seat in ended.seats if seat.place == 1)
        self.last, self.offer, self.accepted = code, None, set()
        self.sweep()

    def sweep(self):
        until = timezone.now() + timedelta(seconds=20)
        Agent.objects.update(accepts=int(self.is_online), online_until=until)
        challenges.free_waiting_agents()
        rematches.start_ready_rematches()

    def one_of(self, people, number):
        return sorted(people)[number % len(people)]

    @property
    def people(self):
        return self.at(self.last).keys() & self.clients.keys()

    @property
    def status(self):
        return self.offer and Match.objects.get(code=self.offer).status

    @property
    def is_agent_free(self):
        return self.is_online and not self.elsewhere

    @rule(number=anybody)
    def press_rematch(self, number):
        if self.status == "playing" or not self.people:
            return
        who = self.one_of(self.people, number)
        self.clients[who].post(f"/m/{self.last}/rematch")
        self.offer = Match.objects.get(code=self.last).rematch_code
        self.accepted.add(who)
        assert who in self.at(self.offer)

    @on_offer
    @rule(number=anybody)
    def withdraw(self, number):
        if self.status == "waiting":
            who = self.one_of(self.accepted, number)
            self.clients[who].post(f"/m/{self.offer}/leave")
            self.accepted.remove(who)

    @on_offer
    @rule()
    def start_without_them(self):
        if self.status != "waiting":
            return
        room, before = load(self.offer), self.at(self.last)
        host = self.clients[self.who(room.seats[room.match.host])]
        is_offered = "Start without them" in host.get(f"/m/{self.offer}").text
        able = {*self.at(self.offer), *({"agent"} & before.keys() if self.is_agent_free else ())}

        host.post(f"/m/{self.offer}/start")

        assert self.status == ("playing" if len(able) > 1 else "waiting")
        if self.status == "playing":
            assert (is_offered, self.at(self.offer).keys()) == (True, able)
            for who in self.people - able:
                assert "started without you" in self.clients[who].get(f"/m/{self.offer}").text

    @on_offer
    @rule(winner=anybody)
    def play_it(self, winner):
        if self.status == "playing":
            self.finish(self.offer, winner)

    @rule()
    def stop_or_start_the_agent(self):
        self.is_online = not self.is_online
        self.sweep()

    @rule()
    def give_the_agent_another_match_or_end_that(self):
        if self.elsewhere:
            self.elsewhere = services.abandon(self.elsewhere) and None
        elif self.is_online and self.agent.pk not in challenges.matches_in_hand():
            self.elsewhere = services.challenge(guest(), "Sampler").match.code
        self.sweep()

    @rule(minutes=st.sampled_from([4, 11]))
    def pass_time(self, minutes):
        self.time.shift(timedelta(minutes=minutes))
        self.sweep()
        if minutes > 10 and self.status == "waiting":
            assert self.people - self.accepted, "An agent is waited for without end."

    @invariant()
    def nobody_who_could_play_is_waited_for(self):
        if self.status == "abandoned":
            for who in self.accepted:
                assert "could not come" in self.clients[who].get(f"/m/{self.offer}").text
            self.offer, self.accepted = None, set()
        if self.status != "waiting":
            return
        awaited = {self.who(seat) for seat in load(self.offer).yet_to_accept()}
        assert awaited == (self.at(self.last).keys() & self.players.keys()) - self.accepted
        assert awaited - {"agent"} or (awaited and not self.is_agent_free)

    @invariant()
    def an_agent_is_held_only_by_a_match_in_play(self):
        is_playing = self.status == "playing" and "agent" in self.at(self.offer)
        held = challenges.matches_in_hand().get(self.agent.pk, 0)
        assert held == is_playing + bool(self.elsewhere) <= 1

    @invariant()
    def everybody_keeps_their_name_and_their_wins(self):
        if self.status == "playing":
            for who, seat in self.at(self.offer).items():
                assert (seat.name, seat.earlier_wins) == (self.names[who], self.wins[who])


@pytest.mark.django_db
def test_a_rematch_always_leads_somewhere(settings):
    settings.RATE_LIMITS = False
    Series.run(runs=25, steps=30)
