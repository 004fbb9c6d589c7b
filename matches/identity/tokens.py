"""Tokens that an app above this one gives out, and that hold seats in more than one match."""

from collections.abc import Callable, Collection, Iterable

Issuer = Callable[[Collection[str]], Iterable[tuple[str, str]]]

_issuers: list[Issuer] = []


def add_issuer(issued_among: Issuer) -> None:
    """It is given some tokens' digests, and gives back its own, each with its event's code."""
    _issuers.append(issued_among)


def events(digests: Collection[str]) -> dict[str, str]:
    """By digest, the code of the event that each was issued for."""
    return dict(issued for issued_among in _issuers for issued in issued_among(digests))
