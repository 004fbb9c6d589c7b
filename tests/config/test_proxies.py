import pytest

from config.asgi_middleware import true_scope

FORWARDED = [(b"x-forwarded-for", b"198.51.100.9, 192.0.2.1"), (b"x-forwarded-proto", b"https")]


@pytest.mark.parametrize(
    ("proxies", "client", "scheme"),
    [(0, "127.0.0.1", "http"), (1, "192.0.2.1", "https"), (2, "198.51.100.9", "https")],
)
def test_forwarded_headers_count_only_as_far_as_proxies_are_trusted(proxies, client, scheme):
    scope = {"type": "http", "scheme": "http", "client": ("127.0.0.1", 5), "headers": FORWARDED}

    seen = true_scope(scope, proxies)

    assert (seen["client"][0], seen["scheme"]) == (client, scheme)
