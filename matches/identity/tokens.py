"""Tokens that an app above this one gives out, and that hold seats in more than one match."""

from collections.abc import Callable

_issuers: list[Callable[[str], bool]] = []


def add_issuer(has_issued: Callable[[str], bool]) -> None:
    """It is asked about a token's digest."""
    _issuers.append(has_issued)


def is_issued(token_digest: str) -> bool:
    return any(has_issued(token_digest) for has_issued in _issuers)
