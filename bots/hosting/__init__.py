"""Running an author's source on a server, in an interpreter that can reach nothing."""

from importlib.util import find_spec


def has_interpreter() -> bool:
    """It is left out of an installation on a system for which it has no wheel."""
    return find_spec("pydantic_monty") is not None
