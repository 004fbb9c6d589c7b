"""The table that ships: the worth of every position after rounds 1, 2 and 3.

It is a NumPy archive with a page for each set of prizes to come, so a round reads one page and
not the whole. Of a position and its mirror image, only that with the lower hands' key is stored.
A page has a run of values for each standing: one for each pair of hands that can go with it.
"""

import zipfile
from collections.abc import Iterable, Iterator
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from matches.game.arrays import Floats, Ints
from matches.game.solution.induction import Layer
from matches.game.solution.positions import Hands, Positions, Standings
from matches.game.solution.sequels import find

FILE = Path(__file__).with_name("table.npz")
CARDS_HELD = range(8, 11)
STEPS = 32_760
"""A worth is stored as a whole number of these parts of 1, in 16 bits."""


class Page(NamedTuple):
    standings: Ints
    """Their keys, sorted."""
    starts: Ints
    """Where the run of each begins, and where the last ends."""
    values: NDArray[np.int16]


def look_up(positions: Positions) -> Floats:
    """Positions between rounds, with a number of cards that is in `CARDS_HELD`."""
    keys, mirrored = positions.hands.keys(), positions.hands.swapped().keys()
    side = np.where(keys <= mirrored, 1, -1)
    all_hands, ranks = _hands(positions.cards)
    hands = find(all_hands, np.minimum(keys, mirrored))
    standings = positions.standings._replace(lead=side * positions.lead).keys()
    hands, standings, prizes = np.broadcast_arrays(hands, standings, positions.prizes)

    stored = np.empty(hands.shape)
    for mask in np.unique(prizes).tolist():
        page, chosen = _page(mask), prizes == mask
        runs = find(page.standings, standings[chosen])
        places = page.starts[runs] + ranks[hands[chosen]]
        if ((runs < 0) | (hands[chosen] < 0) | (places >= page.starts[runs + 1])).any():
            raise ValueError("No match can reach these hands with these scores and this pot.")
        stored[chosen] = page.values[places]
    return side * stored / STEPS


def error() -> float:
    """The most that a stored worth can be out by."""
    return float(_read("error")) + 0.5 / STEPS


def save(layers: Iterable[Layer], file: Path) -> None:
    """The file is replaced only once the new one is whole."""
    unfinished = file.with_suffix(".part")
    with zipfile.ZipFile(unfinished, "w") as archive:
        for name, array in _members(layers):
            # A bare ZipInfo carries no date, so the same values make the same file.
            member = zipfile.ZipInfo(f"{name}.npy")
            member.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(member, "w") as out:
                np.save(out, array)
    unfinished.replace(file)


def _members(layers: Iterable[Layer]) -> Iterator[tuple[str, NDArray[Any]]]:
    worst = 0.0
    for layer in (each for each in layers if each.cards in CARDS_HELD):
        keys, ties = layer.hands
        kept = np.flatnonzero(keys <= Hands.from_keys(keys).swapped().keys())
        # Hands that allow more ties go with more standings, so every run starts with them.
        kept = kept[np.argsort(-ties[kept], kind="stable")]
        yield f"hands_{layer.cards}", keys[kept]
        prizes = Standings.from_keys(layer.standings.keys).prizes
        for mask in np.unique(prizes):
            grid = layer.values[:, prizes == mask][kept].T
            known = ~np.isnan(grid)
            yield (
                f"runs_{mask}",
                np.stack([layer.standings.keys[prizes == mask], known.sum(axis=1)]),
            )
            yield f"values_{mask}", _packed(np.rint(grid[known] * STEPS).astype(np.int16))
        worst = max(worst, layer.error)
    yield "error", np.array(worst)


def _packed(values: NDArray[np.int16]) -> NDArray[np.uint8]:
    """Neighbours are alike, so their differences compress well once high and low bytes part."""
    return np.diff(values, prepend=0).astype("<i2").view(np.uint8).reshape(-1, 2).T.copy()


@cache
def _page(prizes: int) -> Page:
    standings, lengths = _read(f"runs_{prizes}")
    differences = _read(f"values_{prizes}").T.copy().view("<i2")
    return Page(standings, np.cumsum([0, *lengths]), differences.cumsum(dtype=np.int16))


@cache
def _hands(cards: int) -> tuple[Ints, Ints]:
    """The stored hands' keys, sorted, and the place of each in a run."""
    keys = _read(f"hands_{cards}")
    return np.sort(keys), keys.argsort()


def _read(name: str) -> NDArray[Any]:
    array: NDArray[Any] = _archive()[name]
    return array


@cache
def _archive() -> Any:
    # From memory, since forked processes would share an open file's place in it.
    return np.load(BytesIO(FILE.read_bytes()))
