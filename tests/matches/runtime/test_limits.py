from contextlib import ExitStack

import pytest

from matches.refusals import RateLimited, Unavailable
from matches.runtime import limits

RATE = limits.Rate("knocks", 2, 60, "Too many knocks from your address.")


def use_up(address):
    for _ in range(RATE.most):
        limits.spend(RATE, address)


def test_retry_after_is_exactly_the_time_until_the_limit_lifts(time_machine):
    time_machine.move_to(6_000_017.5, tick=False)
    use_up("192.0.2.1")

    with pytest.raises(RateLimited) as refused:
        limits.spend(RATE, "192.0.2.1")
    assert refused.value.headers["Retry-After"] == "43"

    time_machine.shift(42)
    with pytest.raises(RateLimited):
        limits.spend(RATE, "192.0.2.1")
    time_machine.shift(1)
    use_up("192.0.2.1")


def test_an_ipv6_subscriber_is_one_address(time_machine):
    time_machine.move_to(0, tick=False)
    use_up("2001:db8:0:1::1")
    use_up("2001:db8:0:2::1")

    with pytest.raises(RateLimited):
        limits.spend(RATE, "2001:db8:0:1::2")


@pytest.mark.django_db
def test_a_class_of_sixty_at_one_address_can_make_five_tables_each(client, time_machine):
    time_machine.move_to(0, tick=False)
    form = {"seats": 2, "turn_ms": 45_000}

    answers = [client.post("/tables/new/", form).status_code for _ in range(60 * 5 + 1)]

    assert answers == [302] * 300 + [429]


def test_waiters_are_limited_by_address_and_in_all_and_give_their_places_back():
    with ExitStack() as held:
        for _ in range(limits.MOST_WAITING_PER_ADDRESS):
            held.enter_context(limits.waiting("192.0.2.1"))
        with pytest.raises(RateLimited):
            held.enter_context(limits.waiting("192.0.2.1"))
        for number in range(limits.MOST_WAITING - limits.MOST_WAITING_PER_ADDRESS):
            held.enter_context(limits.waiting(f"198.51.100.{number % 200}"))
        with pytest.raises(Unavailable):
            held.enter_context(limits.waiting("192.0.2.2"))

    with limits.waiting("192.0.2.1"):
        pass
