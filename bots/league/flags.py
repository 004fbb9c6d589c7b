"""What a teacher should look at: borrowed strength, and files handed in twice."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from bots.league.entrants import Entrant
from bots.league.sources import imports_of, is_python
from matches.game.words import listing

OUR_STRATEGIES = re.compile(
    r"(matches\.game\.(strategies|balance|solution)|bots\.(solv\w+|rl\.batches)|replay\.study)\b"
)


def hashes(entrant: Entrant) -> dict[str, str]:
    return {file.as_posix(): _sha256(entrant.root / file) for file in entrant.files}


def flags_for(entrants: Sequence[Entrant]) -> dict[str, list[str]]:
    flags: dict[str, list[str]] = {entrant.name: [] for entrant in entrants}
    copies: dict[bytes, list[tuple[Entrant, Path]]] = defaultdict(list)
    for entrant in entrants:
        for file in filter(is_python, entrant.files):
            found = map(OUR_STRATEGIES.match, imports_of(entrant.root / file))
            if borrowed := sorted({match[0] for match in found if match}):
                flags[entrant.name].append(f"{file.as_posix()} imports {listing(borrowed)}.")
            if text := b"\n".join((entrant.root / file).read_bytes().strip().splitlines()):
                copies[hashlib.sha256(text).digest()].append((entrant, file))
    for holders in copies.values():
        for entrant, file in holders:
            # Loose bots that share one helper hold the same file, and not a copy of it.
            others = {
                other.name: None
                for other, theirs in holders
                if other != entrant and other.root / theirs != entrant.root / file
            }
            if others:
                twins = listing(list(others))
                flags[entrant.name].append(f"{file.as_posix()} is identical to a file of {twins}.")
    return flags


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
