"""Seat tokens, agent keys and guest ids. The database holds only their digests."""

import hashlib
import re
import secrets
from collections.abc import Callable, Collection, Iterable

from django.utils.crypto import salted_hmac

SEAT_TOKEN_PREFIX = "las_"
AGENT_KEY_PREFIX = "lak_"


Issuer = Callable[[Collection[str]], Iterable[tuple[str, str]]]

_issuers: list[Issuer] = []
_token_prefixes = [SEAT_TOKEN_PREFIX]


def is_token(credential: str) -> bool:
    return credential.startswith(tuple(_token_prefixes))


def digest(secret: str) -> str:
    """A fast hash will do, since the secrets are long and random."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def could_be_ours(secret: str) -> bool:
    """Whether it has the form of a `new_secret`."""
    return bool(re.fullmatch(r"[\w-]{32}", secret))


def new_agent_key() -> str:
    return AGENT_KEY_PREFIX + new_secret()


def key_proof(key_digest: str) -> str:
    """What an agent's seat tokens are derived from, so that revoking a key can find its own."""
    return f"agent key {key_digest}"


def derived(prefix: str, scope: str, proof: str) -> str:
    """A repeated request gets the same secret, although none is stored."""
    signature = salted_hmac("seat token", f"{scope} {proof}", algorithm="sha256")
    return prefix + signature.hexdigest()[:40]


def seat_token(code: str, proof: str) -> str:
    return derived(SEAT_TOKEN_PREFIX, code, proof)


def add_issuer(prefixes: Iterable[str], issued_among: Issuer) -> None:
    """For an app whose tokens hold seats in many matches.

    `issued_among` is given some tokens' digests, and gives back its own, each with its group.
    """
    _token_prefixes.extend(prefixes)
    _issuers.append(issued_among)


def groups_of(digests: Collection[str]) -> dict[str, str]:
    return dict(issued for issued_among in _issuers for issued in issued_among(digests))
