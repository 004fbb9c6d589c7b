"""Seatbelt, through nono. Its wheel is large, so it is installed on macOS alone."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

from bots.confinement.reach import CannotConfine, Reach


def gaps() -> list[str]:
    if sys.platform != "darwin":
        raise CannotConfine("only Linux and macOS can")
    if find_spec("nono_py") is None:
        raise CannotConfine("on macOS that needs nono-py, and so Python 3.14 or earlier")
    return [
        "On macOS a bot can start processes of its own, its memory has no limit, and a busy "
        "machine counts against its time."
    ]


def confine(reach: Reach, folder: Path | None) -> None:
    import nono_py as nono

    rules = nono.CapabilitySet()
    for path in reach.readable:
        (rules.allow_path if Path(path).is_dir() else rules.allow_file)(path, nono.AccessMode.READ)
    rules.allow_file(os.devnull, nono.AccessMode.READ_WRITE)
    if folder:
        rules.allow_path(str(folder), nono.AccessMode.READ_WRITE)
    if not reach.has_network:
        rules.block_network()
    nono.apply(rules)
