import socket

import pytest

from matches.runtime import addresses
from matches.runtime.addresses import shareable_url


@pytest.fixture(autouse=True)
def routes(monkeypatch):
    """A system whose default route leaves from 192.0.2.7. The probe stays on loopback."""
    monkeypatch.setattr(addresses, "ELSEWHERE", "127.0.0.1")
    monkeypatch.setattr(socket.socket, "getsockname", lambda probe: ("192.0.2.7", 50_000))


@pytest.mark.parametrize(
    ("host", "public_url", "reached_at", "shared"),
    [
        ("127.0.0.1", "", "http://localhost:8895", "http://localhost:8895"),
        ("0.0.0.0", "", "http://localhost:8895", "http://192.0.2.7:8895"),
        ("0.0.0.0", "", "http://0.0.0.0:8895", "http://192.0.2.7:8895"),
        ("0.0.0.0", "", "http://laptop.test:8895", "http://laptop.test:8895"),
        ("0.0.0.0", "https://play.example", "http://laptop.test:8895", "https://play.example"),
    ],
)
def test_an_invite_has_an_address_that_others_can_reach(
    settings, host, public_url, reached_at, shared
):
    settings.HOST, settings.PUBLIC_URL = host, public_url

    assert shareable_url(reached_at) == shared


def test_a_server_that_answers_to_any_name_repeats_none(settings):
    settings.HOST, settings.ALLOWED_HOSTS = "0.0.0.0", ["*"]

    assert shareable_url("http://other.invalid") == "http://192.0.2.7:8895"


def test_a_machine_on_no_network_gives_its_loopback_address(settings, monkeypatch):
    def unreachable(probe, address):
        raise OSError("Network is unreachable")

    monkeypatch.setattr(socket.socket, "connect", unreachable)
    settings.HOST = "0.0.0.0"

    assert addresses.own_url() == "http://127.0.0.1:8895"
