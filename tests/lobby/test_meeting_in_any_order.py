"""People press "Play a person", give up, vanish, leave, and sign in and out, in any order."""

import pytest
from django.test import Client
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from lobby import meeting
from matches import services
from matches.identity.players import Identity
from matches.models import Match, Seat
from matches.records.snapshot import load
from tests.support.accounts import player, sign_in
from tests.support.machines import Machine

anybody = st.integers(0, 3)


class Browser:
    """It does as the waiting page's script does."""

    def __init__(self, account):
        self.client, self.account, self.user_id = Client(), account, None
        self.client.get("/rules/")
        self.is_waiting, self.table = False, None

    @property
    def identity(self):
        cookies = {name: morsel.value for name, morsel in self.client.cookies.items()}
        return Identity.of_browser(cookies, self.user_id)

    @property
    def seat(self):
        table = self.table and load(self.table)
        return table.seat_of(self.identity) if table and not table.match.is_over else None

    def ask(self, **fields):
        answer = self.client.post("/tables/person/", fields, headers={"HX-Request": "true"})
        assert answer.status_code in ({200, 204, 409} if fields else {200, 204})
        self.is_waiting = answer.status_code == 204
        self.table = answer.headers.get("HX-Redirect")


class Queue(Machine):
    def __init__(self):
        super().__init__()
        ada, bea = player("Ada"), player("Bea")
        # One account has two devices.
        self.browsers = [Browser(account) for account in (ada, ada, bea, player("Cy"))]
        self.seats_seen = set()

    def ask(self, browser, **fields):
        newest = Match.objects.order_by("pk").last()
        browser.ask(**fields)
        if browser.table:
            seat = browser.seat
            assert seat is not None, "Sent to a match that is over, or is not theirs."
            assert not seat.has_left
            self.seats_seen.add(seat.pk)
            table = load(browser.table)
            if not newest or table.match.pk > newest.pk:
                assert sum(map(browser.identity.owns, table.seats)) == 1, "Met themselves."

    def unseen_seats(self):
        return Seat.objects.live().exclude(pk__in=self.seats_seen)

    def keep_waiting(self):
        for browser in self.browsers:
            if browser.is_waiting:
                self.ask(browser, renewal="")

    @rule(who=anybody)
    def press(self, who):
        self.ask(self.browsers[who])

    @rule(who=anybody)
    def stop_waiting(self, who):
        browser = self.browsers[who]
        if browser.is_waiting:
            browser.client.post("/tables/person/stop/")
            assert not self.unseen_seats().filter(browser.identity.lookup()).exists()
            self.ask(browser, renewal="")
            assert not browser.is_waiting, "A late renewal put them back in the queue."

    @rule(who=anybody)
    def vanish(self, who):
        self.browsers[who].is_waiting = False

    @rule(who=anybody)
    def sign_in_or_out_in_another_tab(self, who):
        browser = self.browsers[who]
        if browser.user_id:
            browser.client.post("/accounts/logout/")
            browser.client.get("/rules/")
        else:
            sign_in(browser.client, browser.account.username)
        browser.user_id = None if browser.user_id else browser.account.pk
        if browser.is_waiting:
            # The waiting page loads afresh, and its word that it closed may be lost.
            self.ask(browser)

    @rule(who=anybody, leaves=st.booleans())
    def bid_or_leave(self, who, leaves):
        browser = self.browsers[who]
        if not (seat := browser.seat):
            return
        table = load(browser.table)
        if leaves:
            browser.client.post(f"{browser.table}/leave")
            browser.table = None
        elif seat in table.yet_to_bid():
            card = table.game.hands[seat.number][0]
            services.place_bid(table.match.code, browser.identity, table.match.round, card)

    @rule(who=anybody)
    def end_the_match(self, who):
        if self.browsers[who].seat:
            services.abandon(self.browsers[who].table)

    @rule(seconds=st.sampled_from([1.5, 5]))
    def pass_time(self, seconds):
        self.time.shift(seconds)
        self.keep_waiting()
        meeting.call_off_no_shows()

    @rule()
    def settle(self):
        self.keep_waiting()
        self.pass_time(21)
        self.keep_waiting()
        self.keep_waiting()

        people = {each.identity.lasting() for each in self.browsers if each.is_waiting}
        assert len(people) <= 1, "Two wait, and do not meet."
        self.pass_time(21)
        assert not self.unseen_seats().exists(), "Somebody is playing nobody."

    @invariant()
    def a_match_that_is_called_off_counts_for_nobody(self):
        assert not Seat.objects.exclude(match__called_off="").exclude(rating_change=None).exists()


@pytest.mark.django_db
def test_everybody_who_waits_meets_somebody_who_is_there(settings):
    settings.RATE_LIMITS = False
    Queue.run(runs=25, steps=40)
