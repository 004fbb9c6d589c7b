"""Who takes part, and on what terms."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple


class LeagueError(ValueError):
    """The message is one line that names the cause."""


class Bot(NamedTuple):
    """The league's own copy of one hand-in."""

    root: Path
    file: Path
    """The one with `choose`. It is relative to `root`, as `working_folder` is."""
    working_folder: Path
    hashes: Mapping[str, str]
    """Every file's SHA-256, taken before any bot has run."""


@dataclass(frozen=True)
class Entrant:
    """A student with a `bot` or a `problem`, or else the house strategy of that name."""

    name: str
    bot: Bot | None = None
    problem: str = ""
    """Why it cannot play."""
    id: str | None = None
    late: bool | None = None
    """None where the course site does not say."""
    notes: tuple[str, ...] = ()
    """What was chosen for it, where the hand-in left a choice."""

    @property
    def is_house(self) -> bool:
        return not (self.bot or self.problem)

    @property
    def file(self) -> str | None:
        return self.bot.file.as_posix() if self.bot else None


@dataclass(frozen=True)
class Terms:
    seed: int
    games: int = 200
    """For each pair. Half as many decks are each played from both seats."""
    move_ms: int = 1000
    memory_mb: int = 2048
    disk_mb: int = 100
    """What a bot may add to its own files."""
    load_ms: int = 15_000
    overtime_ms: int = 4000
    """For a leg's first late move to finish in. It is lost all the same, but a bot that was
    loading a model need not start that again."""
    confined: bool = True
    allows_network: bool = False
    environment: Mapping[str, str] = field(default_factory=dict)

    @property
    def decks(self) -> int:
        return self.games // 2
