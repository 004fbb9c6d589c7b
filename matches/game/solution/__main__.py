"""Solve the whole game again, and rewrite the shipped table."""

import argparse
from pathlib import Path

from tqdm import tqdm

from matches.game.solution import shipped
from matches.game.solution.induction import layers_below
from matches.game.solution.positions import DEAL


def main() -> None:
    parser = argparse.ArgumentParser("python -m matches.game.solution", description=__doc__)
    parser.add_argument("--out", type=Path, default=shipped.FILE, help="the file to write")
    out = parser.parse_args().out
    if not out.parent.is_dir():
        parser.error(f"there is no folder {out.parent}")

    with tqdm(unit=" games", unit_scale=True, mininterval=1) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        shipped.save(layers_below(DEAL, show), out)
    print(f"Wrote {out}: {out.stat().st_size / 1e6:.1f} MB.")


if __name__ == "__main__":
    main()
