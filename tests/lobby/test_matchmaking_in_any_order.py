"""People press "Play a person", give up, vanish, leave, and sign in and out, in any order."""

from random import Random

import pytest
from django.test import Client
from django.utils import timezone

from matches import services
from matches.identity.players import Identity
from matches.models import Match, Seat
from matches.records.snapshot import load
from tests.support.accounts import player, sign_in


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


class Queue:
    def __init__(self, time):
        self.time = time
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

    def choices(self, browser):
        """What this person might do next, the likelier more than once."""
        if browser.is_waiting:
            own = [self.stop_waiting] * 2 + [self.vanish, self.lose_the_reply_and_vanish]
            own.append(self.sign_in_or_out_in_another_tab)
        elif browser.seat:
            own = [self.ask, self.bid, self.leave, self.leave, self.end_the_match]
        else:
            own = [self.ask] * 5
        return [*own, self.sign_in_or_out_in_another_tab]

    def stop_waiting(self, browser):
        browser.client.post("/tables/person/stop/")
        assert not self.unseen_seats().filter(browser.identity.lookup()).exists()
        self.ask(browser, renewal="")
        assert not browser.is_waiting, "A late renewal put them back in the queue."

    def vanish(self, browser):
        browser.is_waiting = False

    def lose_the_reply_and_vanish(self, browser):
        browser.ask(renewal="")
        browser.is_waiting, browser.table = False, None

    def sign_in_or_out_in_another_tab(self, browser):
        if browser.user_id:
            browser.client.post("/accounts/logout/")
            browser.client.get("/rules/")
        else:
            sign_in(browser.client, browser.account.username)
        browser.user_id = None if browser.user_id else browser.account.pk
        if browser.is_waiting:
            # The waiting page loads afresh, and its word that it closed may be lost.
            self.ask(browser)

    def bid(self, browser):
        seat, table = browser.seat, load(browser.table)
        if seat in table.yet_to_bid():
            card = table.game.hands[seat.number][0]
            services.place_bid(table.match.code, browser.identity, table.match.round, card)

    def leave(self, browser):
        browser.client.post(f"{browser.table}/leave")
        browser.table = None

    def end_the_match(self, browser):
        services.abandon(browser.table)

    def pass_time(self, seconds):
        self.time.shift(seconds)
        self.keep_waiting()
        for match in Match.objects.filter(due_at__lte=timezone.now()):
            services.play_overdue(match.code)

    def settle(self):
        self.keep_waiting()
        self.pass_time(5)
        self.keep_waiting()
        self.keep_waiting()

        people = {each.identity.as_owner() for each in self.browsers if each.is_waiting}
        assert len(people) <= 1, "Two wait, and do not meet."
        self.pass_time(50)
        assert not self.unseen_seats().exists(), "Somebody is playing nobody."
        assert not Seat.objects.exclude(pk__in=self.seats_seen).exclude(rating_change=None).exists()


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(6))
def test_everybody_who_waits_meets_somebody_who_is_there(settings, time_machine, seed):
    settings.RATE_LIMITS = False
    time_machine.move_to(timezone.now(), tick=False)
    chance, queue = Random(seed), Queue(time_machine)

    for _ in range(8):
        for _ in range(20):
            browser = chance.choice(queue.browsers)
            chance.choice(queue.choices(browser))(browser)
            if chance.random() < 0.15:
                queue.pass_time(chance.choice([1.5, 5]))
        queue.settle()
