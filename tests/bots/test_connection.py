import time
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from bots import Client, ClientError, Refused, Unreachable, connection, play
from tests.bots.support import lowest, own_bids
from tests.support.server import free_port


@pytest.fixture
def pauses(monkeypatch):
    """The client's sleeps, which pass at once on a clock of its own."""
    slept = []
    clock = SimpleNamespace(sleep=slept.append, monotonic=lambda: 1 + sum(slept), time=time.time)
    monkeypatch.setattr(connection, "time", clock)
    return slept


def test_a_match_survives_four_mishaps_to_every_call(proxy, pauses):
    mishaps = [None, "drop", "cut", (502, {}), (503, {"Retry-After": "1"})]
    proxy.mishap = lambda number: mishaps[number % len(mishaps)]

    state = play(lowest, base=proxy.url)

    assert own_bids(state) == list(range(1, 12))
    assert len(proxy.calls) >= 12 * len(mishaps)


def test_lost_answers_make_one_table_one_seat_and_one_start(proxy, api, pauses):
    proxy.mishap = lambda number: "drop" if number % 2 else None
    client = Client(proxy.url)

    host = client.create("Made once", seats=4)
    client.join(host.code, "Joined once")
    tables = [each for each in client.open_tables() if each["seats"][0]["name"] == "Made once"]
    state = host.start()

    assert [table["code"] for table in tables] == [host.code]
    assert [seat["name"] for seat in state["seats"]] == ["Made once", "Joined once"]
    assert state["status"] == "playing"


@pytest.mark.parametrize("as_date", [False, True])
def test_it_pauses_for_as_long_as_retry_after_asks(proxy, pauses, as_date):
    asked = formatdate(time.time() + 100, usegmt=True) if as_date else "100"
    proxy.mishap = lambda number: (429, {"Retry-After": asked}) if number == 1 else None

    Client(proxy.url).open_tables()

    assert len(proxy.calls) == 2
    assert (70 if as_date else 100) <= sum(pauses) < 101


def test_it_backs_off_and_gives_up_when_its_patience_ends(proxy, pauses):
    proxy.mishap = lambda number: (503, {})

    with pytest.raises(Unreachable, match="answered 503"):
        Client(proxy.url, patience=10).open_tables()

    assert 8 <= sum(pauses) <= 10
    assert pauses[0] < 0.1 < pauses[-1]


def test_an_address_that_never_answered_is_given_up_soon(pauses):
    # With a path, since an earlier test's server may have had this port.
    with pytest.raises(Unreachable, match="Is the server running"):
        Client(f"127.0.0.1:{free_port()}/never").open_tables()
    assert sum(pauses) <= connection.FIRST_CONTACT_SECONDS


def test_a_refusal_is_not_retried(proxy):
    with pytest.raises(Refused, match="strategies") as refused:
        Client(proxy.url).create(bots=["nobody"])
    assert (refused.value.code, len(proxy.calls)) == ("bad_request", 1)


@pytest.mark.parametrize(
    ("status", "cause"), [(301, "redirects to /moved"), (200, "not look like a Lantern Auction")]
)
def test_another_kind_of_server_is_named_and_not_followed(proxy, status, cause):
    proxy.mishap = lambda number: (status, {"Location": "/moved"} if status == 301 else {})

    with pytest.raises(ClientError, match=cause):
        Client(proxy.url).create()
    assert len(proxy.calls) == 1


@pytest.mark.parametrize("typed", [" localhost:80/ ", "HTTP://localhost:80/api/"])
def test_an_address_is_read_as_people_type_it(typed):
    assert Client(typed).base == "http://localhost:80"


@pytest.mark.parametrize("typed", ["ftp://localhost", "localhost:port", "http://", "a b", "a..b"])
def test_a_bad_address_is_refused_with_an_example(typed):
    with pytest.raises(ClientError, match="looks like http"):
        Client(typed)


def test_a_match_survives_a_real_restart(new_server):
    server = new_server().start()

    def crash_the_server_once(state):
        if state["round"] == 5:
            server.kill()
            server.process = server.spawn("serve")
        return lowest(state)

    state = play(crash_the_server_once, base=server.url)

    assert own_bids(state) == list(range(1, 12))
    assert not any(resolved["auto"] for resolved in state["rounds"])
