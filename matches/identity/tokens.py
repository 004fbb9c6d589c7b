"""Tokens that an app above this one gives out, and that hold seats in more than one match."""

from collections.abc import Callable, Collection, Iterable

from matches.identity.players import Identity

Issuer = Callable[[Collection[str]], Iterable[str]]

_issuers: list[Issuer] = []


def add_issuer(issued_among: Issuer) -> None:
    """It is given some tokens' digests, and gives back those that are its own."""
    _issuers.append(issued_among)


def bearers(digests: Collection[str]) -> dict[str, Identity]:
    """By digest, for those that were issued."""
    issued = (digest for issued_among in _issuers for digest in issued_among(digests))
    return {digest: Identity(token_digest=digest) for digest in issued}
