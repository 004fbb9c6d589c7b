import ifaddr
import pytest

from matches.runtime.addresses import shareable_url


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    """A laptop with containers on it. Nothing is sent to these addresses."""
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.0.2.7"}
    listed = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)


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
