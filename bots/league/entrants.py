"""Who takes part, and on what terms."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


class LeagueError(ValueError):
    """The message is one line that names the cause."""


class Entrant(NamedTuple):
    """A handed-in bot, or else the house strategy of that name."""

    name: str
    root: Path = Path()
    bot: Path | None = None
    """Relative to `root`, as `files` are. They include it."""
    files: tuple[Path, ...] = ()

    @property
    def is_house(self) -> bool:
        return self.bot is None


class NotLoaded(NamedTuple):
    name: str
    reason: str


@dataclass(frozen=True)
class Terms:
    seed: int
    games: int = 200
    """For each pair. Half as many decks are each played from both seats."""
    move_ms: int = 1000
    memory_mb: int = 2048
    load_ms: int = 15_000
    overtime_ms: int = 4000
    """For a leg's first late move to finish in. It is lost all the same, but a bot that was
    loading a model need not start that again."""

    @property
    def decks(self) -> int:
        return self.games // 2
