"""What a teacher should look at: borrowed strength, and files handed in twice."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from bots.league.entrants import Entrant
from bots.league.sources import imports_of, is_python, some_of
from matches.game.words import listing

OUR_STRATEGIES = re.compile(
    r"(matches\.game\.(strategies|solution)|bots\.(balance|solv\w+|rl\.batches)|replay\.review)\b"
)


def flags_for(entrants: Sequence[Entrant]) -> dict[str, list[str]]:
    flags: dict[str, list[str]] = {entrant.name: [] for entrant in entrants}
    copies: dict[bytes, list[tuple[str, str]]] = defaultdict(list)
    for name, bot in ((each.name, each.bot) for each in entrants if each.bot):
        for file in (file for file in bot.hashes if is_python(Path(file))):
            found = map(OUR_STRATEGIES.match, imports_of(bot.root / file))
            if borrowed := sorted({match[0] for match in found if match}):
                flags[name].append(f"{file} imports {listing(borrowed)}.")
            if text := b"\n".join((bot.root / file).read_bytes().strip().splitlines()):
                copies[hashlib.sha256(text).digest()].append((name, file))
    for senders in copies.values():
        for name, file in senders:
            if others := list({other: None for other, _ in senders if other != name}):
                flags[name].append(f"{file} is identical to a file of {some_of(others)}.")
    return flags
