"""Load an author's strategy from `path/to/file.py:function`."""

import hashlib
import importlib.util
import inspect
import traceback
from collections.abc import Callable
from functools import partial, update_wrapper
from importlib.machinery import SourceFileLoader
from itertools import takewhile
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from bots.surroundings import Surroundings
from matches.game.faults import describe_error
from matches.game.simulation import OnFinish
from matches.game.state import State

IS_KIT = True


class LoadError(ValueError):
    """The strategy cannot be loaded. The message is one line, written for its author."""


class LoadedFunction:
    """An author's `choose`, which runs in its file's surroundings, and their `on_finish` if any.

    It can import from any folder between its own and `root`, and runs from `working_folder`. Both
    are its own folder unless they are given.
    """

    def __init__(
        self, path: Path, name: str, root: Path | None = None, working_folder: Path | None = None
    ) -> None:
        module, self._surroundings = _run_file(path, root, working_folder)
        self._function = _find_function(module, path, name)
        update_wrapper(self, self._function, updated=())
        self._origin = path.resolve(), name, root, working_folder
        hook = vars(module).get("on_finish")
        self.on_finish: OnFinish | None = None
        if hook and _takes_one_argument(hook):
            self.on_finish = partial(self._surroundings.run, hook)

    def __call__(self, state: State) -> int:
        return self._surroundings.run(self._function, state)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy, here or in another process, is the file loaded again."""
        return LoadedFunction, self._origin


def load_function(spec: str) -> LoadedFunction:
    """The function that `spec` names. `file.py` alone means `file.py:choose`.

    Each call runs the file and its helpers afresh, so two seats never share their globals.
    """
    return LoadedFunction(*split_spec(spec))


def on_finish_of(choose: object) -> OnFinish | None:
    return getattr(choose, "on_finish", None)


def split_spec(spec: str) -> tuple[Path, str]:
    spec = spec.strip()
    if spec.lower().endswith(".py"):
        spec += ":choose"
    # The last colon, since a Windows path has one of its own.
    file, _, name = (part.strip() for part in spec.rpartition(":"))
    if not file or not name.isidentifier():
        raise LoadError(f"Name a strategy as path/to/file.py:function, not {spec!r}.")
    return Path(file).expanduser(), name


def _run_file(
    path: Path, root: Path | None, working_folder: Path | None
) -> tuple[ModuleType, Surroundings]:
    if not path.is_file():
        raise LoadError(f"There is no file {path}.")
    file = path.resolve()
    if file.suffix.lower() != ".py":
        raise LoadError(f"{path} is not a Python file: its name must end in .py.")
    folders = [file.parent, *(f for f in file.parents[1:] if root and f.is_relative_to(root))]
    package, name = _package_for(file, folders)
    loader = SourceFileLoader(name, str(file))
    spec = importlib.util.spec_from_file_location(loader.name, file, loader=loader)
    assert spec is not None
    module = importlib.util.module_from_spec(spec)
    surroundings = Surroundings(module, package, folders, working_folder or file.parent)
    try:
        surroundings.run(loader.exec_module, module)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        where = _place_in(file, folders[-1], frames)
        raise LoadError(f"{path} failed to load{where}: {describe_error(error)}") from error
    return module, surroundings


def _package_for(file: Path, folders: list[Path]) -> tuple[ModuleType, str]:
    """A package for `from . import helper` to look in, and the file's name within it.

    It is named for the path, so that a bot in random.py does not replace the standard module.
    """
    inner = list(takewhile(lambda folder: "." not in folder.name, folders[:-1]))
    package = ModuleType(f"strategy_{hashlib.sha256(bytes(file)).hexdigest()[:12]}")
    package.__path__ = [str(folders[len(inner)])]
    names = [package.__name__, *(folder.name for folder in reversed(inner))]
    return package, ".".join([*names, file.stem.replace(".", "_")])


def _place_in(file: Path, root: Path, frames: traceback.StackSummary) -> str:
    """The last line that ran in the file, or in one of its helpers."""
    for frame in reversed(frames):
        source = Path(frame.filename)
        if source.is_relative_to(root) and "site-packages" not in source.parts[len(root.parts) :]:
            return f" at line {frame.lineno}{'' if source == file else f' of {source.name}'}"
    return ""


def _find_function(module: ModuleType, path: Path, name: str) -> Callable[[State], int]:
    if not hasattr(module, name):
        defined = [
            key
            for key, value in vars(module).items()
            if inspect.isfunction(value) and value.__module__ == module.__name__
        ]
        hint = f" It defines: {', '.join(defined)}." if defined else ""
        raise LoadError(f"{path} has no function called {name}.{hint}")
    function = getattr(module, name)
    if not _takes_one_argument(function):
        raise LoadError(f"{name} in {path} must be a plain function of one argument, the state.")
    return cast("Callable[[State], int]", function)


def _takes_one_argument(function: object) -> bool:
    if not callable(function) or inspect.iscoroutinefunction(function):
        return False
    try:
        inspect.signature(function).bind(None)
    except TypeError:
        return False
    except ValueError:  # compiled functions may publish no signature
        pass
    return True
