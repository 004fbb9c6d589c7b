"""What `python file.py` would give an author's code, lent to it for the length of each call.

Bots share a process with each other and with this project, yet two of them may each have a
utils.py, a weights.json and a call to `random.seed`.
"""

import os
import pkgutil
import random
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

IS_KIT = True

R = TypeVar("R")

# The working folder and the imported modules belong to the whole process.
_one_at_a_time = threading.RLock()


class Surroundings:
    """A file's own working folder, neighbouring modules and `__main__`."""

    def __init__(
        self, module: ModuleType, package: ModuleType, folders: Sequence[Path], working_folder: Path
    ) -> None:
        """It imports from `folders`, which run from its own outwards."""
        self._folder = folders[-1]
        self._working_folder = str(working_folder)
        self._path = list(map(str, folders))
        self._modules = {each.__name__: each for each in (package, module, _main_for(module))}
        self._siblings = {
            sibling.name
            for sibling in pkgutil.iter_modules(self._path)
            if sibling.name not in sys.stdlib_module_names and _home_of(sibling.name) not in folders
        }

    def run(self, function: Callable[..., R], *arguments: object) -> R:
        with _one_at_a_time:
            started_in = os.getcwd()  # noqa: PTH109 (once a move, so a Path would be felt)
            try:
                return self._run_in(self._working_folder, started_in, function, *arguments)
            except FileNotFoundError:
                if self._working_folder == started_in:
                    raise
            # It may name its files from where the command was started, and not from its folder.
            result = self._run_in(started_in, started_in, function, *arguments)
            self._working_folder = started_in
            return result

    def _run_in(self, folder: str, back: str, function: Callable[..., R], *arguments: object) -> R:
        if folder != back:
            os.chdir(folder)
        namesakes = self._set_namesakes_aside()
        sys.modules.update(self._modules)
        outer_path, imported = sys.path.copy(), len(sys.modules)
        sys.path[:0] = self._path
        try:
            return function(*arguments)
        finally:
            self._take_back_path(outer_path)
            if len(sys.modules) > imported:
                self._adopt(list(islice(sys.modules, imported, None)))
            for name in self._modules:
                sys.modules.pop(name, None)
            sys.modules.update(namesakes)
            if folder != back:
                os.chdir(back)

    def _set_namesakes_aside(self) -> dict[str, ModuleType]:
        names = sys.modules.keys() & self._modules.keys()
        if shadowed := sys.modules.keys() & self._siblings:
            names |= {name for name in list(sys.modules) if name.partition(".")[0] in shadowed}
        return {name: sys.modules.pop(name) for name in names}

    def _take_back_path(self, outer: list[str]) -> None:
        """Folders of its own that it added to `sys.path` are kept for it, and for it alone."""
        if sys.path != self._path + outer:
            for entry in [entry for entry in sys.path if entry not in self._path + outer]:
                place = Path(entry).resolve()
                if place.is_relative_to(self._folder) and "site-packages" not in place.parts:
                    self._path.insert(0, str(place))
                    sys.path_importer_cache.pop(entry, None)
                else:
                    outer.append(entry)
        sys.path[:] = outer

    def _adopt(self, new: list[str]) -> None:
        packages = {name for name in new if "." not in name and str(_home_of(name)) in self._path}
        packages |= self._modules.keys()
        self._modules |= {n: sys.modules[n] for n in new if n.partition(".")[0] in packages}


def _home_of(name: str) -> Path | None:
    """The folder on the import path that an imported module or package came from."""
    spec = getattr(sys.modules.get(name), "__spec__", None)
    place = spec and next(iter(spec.submodule_search_locations or ()), spec.origin)
    return Path(place).parent.resolve() if place else None


def _main_for(module: ModuleType) -> ModuleType:
    """A pickle made by `python file.py` looks for that file's classes in `__main__`."""
    real, stand_in = sys.modules["__main__"], ModuleType("__main__")

    def find(name: str) -> Any:
        is_its_own = name in vars(module) and not name.startswith("__")
        return getattr(module if is_its_own else real, name)

    vars(stand_in).update(__getattr__=find, __spec__=getattr(real, "__spec__", None))
    return stand_in


class GlobalGenerators:
    """One author's own state of `random` and `numpy.random`, which they reach for by habit."""

    def __init__(self, seed: int | str) -> None:
        import numpy as np  # here, so that a table of cheap house bots never loads it

        rng = random.Random(seed)
        self._numpy: np.random.BitGenerator = np.random.MT19937(rng.getrandbits(64))
        self._python = rng.getstate()

    def swap(self) -> None:
        """Trade places with the process's generators."""
        import numpy as np

        python, numpy = random.getstate(), np.random.mtrand.get_bit_generator()
        random.setstate(self._python)
        np.random.mtrand.set_bit_generator(self._numpy)
        self._python, self._numpy = python, numpy

    @contextmanager
    def in_use(self) -> Iterator[None]:
        self.swap()
        try:
            yield
        finally:
            self.swap()
