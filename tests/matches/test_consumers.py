from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.api import play_rounds


def socket_url(server, code):
    return f"ws://127.0.0.1:{server.port}/m/{code}/socket"


def next_with(socket, text):
    while text not in (message := socket.recv(timeout=30)):
        pass
    return message


def test_a_change_is_pushed_to_each_spectator_without_the_sealed_card(server, api):
    first, second = api.table()
    url = socket_url(server, first.code)

    with connect(url, origin=server.url) as early, connect(url) as beside:
        assert "Round 1 " in early.recv(timeout=30)
        first.move(1, 9).ok()
        seen = [next_with(socket, "Has bid") for socket in (early, beside)]
        with connect(url) as late:
            whole_table = next_with(late, "Has bid")
            second.move(1, 2).ok()
            revealed = [next_with(socket, "Round 2 ") for socket in (early, beside, late)]

    assert "Past rounds" in whole_table
    for sealed in (*seen, whole_table):
        assert sealed.count("Holds 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11") == 2
        assert 'class="card"' not in sealed
    assert all('class="card"><i class="mark"></i>9<' in message for message in revealed)


def test_the_audience_is_counted_as_it_comes_and_goes(server, api):
    url = socket_url(server, api.create().code)

    with connect(url) as stays:
        with connect(url):
            assert next_with(stays, "2 watching")
        assert next_with(stays, "1 watching")


def test_each_is_told_of_the_audience_in_their_own_language(server, api):
    url = socket_url(server, api.create().code)

    with connect(f"{url}?language=es") as spanish, connect(url) as english:
        assert next_with(spanish, "2 mirando")
        assert next_with(english, "2 watching")


def test_sockets_that_close_amid_pushes_disturb_nothing(server, api):
    seats = api.table()

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play_rounds, seats)
        while not playing.done():
            with connect(socket_url(server, seats[0].code)):
                pass

    assert playing.result()["status"] == "finished"
    assert "Traceback" not in server.log


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_another_sites_page_gets_no_socket(server, api, origin):
    with pytest.raises(InvalidStatus, match="403"):
        connect(socket_url(server, api.create().code), origin=origin)


def test_an_unknown_table_closes_the_socket_with_the_reason(server):
    with connect(socket_url(server, "nope")) as socket, pytest.raises(ConnectionClosed) as closed:
        socket.recv(timeout=30)

    assert closed.value.rcvd.code == 4404


@pytest.mark.parametrize("message", ["hello", "x" * 100_000], ids=["short", "oversized"])
def test_a_message_closes_the_socket(server, api, message):
    with connect(socket_url(server, api.create().code)) as socket:
        socket.recv(timeout=30)
        socket.send(message)

        with pytest.raises(ConnectionClosed):
            next_with(socket, "never sent")
