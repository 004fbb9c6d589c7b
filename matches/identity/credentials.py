"""Seat tokens, agent keys and guest ids. The database holds only their digests."""

import hashlib
import secrets

from django.utils.crypto import salted_hmac

SEAT_TOKEN_PREFIX = "las_"
AGENT_KEY_PREFIX = "lak_"


def digest(secret: str) -> str:
    """A fast hash will do, since the secrets are long and random."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def new_agent_key() -> str:
    return AGENT_KEY_PREFIX + new_secret()


def key_proof(key_digest: str) -> str:
    """What an agent's seat tokens are derived from, so that revoking a key can find its own."""
    return f"agent key {key_digest}"


def seat_token(code: str, proof: str) -> str:
    """Derived, so that a repeated request gets the same token although none is stored."""
    signature = salted_hmac("seat token", f"{code} {proof}", algorithm="sha256")
    return SEAT_TOKEN_PREFIX + signature.hexdigest()[:40]
