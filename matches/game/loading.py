"""Load an author's strategy from `path/to/file.py:function`."""

import hashlib
import importlib.util
import inspect
import pkgutil
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import cast

from matches.game.state import State


class LoadError(ValueError):
    """The strategy cannot be loaded. The message is one line, written for its author."""


def load_function(spec: str) -> Callable[[State], int]:
    """The function that `spec` names. `file.py` alone means `file.py:choose`.

    Each call runs the file afresh, so two seats never share its globals.
    """
    path, name = split_spec(spec)
    module = _run_file(path)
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


def split_spec(spec: str) -> tuple[Path, str]:
    spec = spec.strip()
    if spec.lower().endswith(".py"):
        spec += ":choose"
    # The last colon, since a Windows path has one of its own.
    file, _, name = (part.strip() for part in spec.rpartition(":"))
    if not file or not name.isidentifier():
        raise LoadError(f"Name a strategy as path/to/file.py:function, not {spec!r}.")
    return Path(file).expanduser(), name


def describe_error(error: BaseException) -> str:
    """An exception's type and message, on one line."""
    return " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")


def _run_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise LoadError(f"There is no file {path}.")
    file = path.resolve()
    # Named for its path, so that a bot in random.py does not replace the standard module.
    name = f"strategy_{hashlib.sha256(bytes(file)).hexdigest()[:12]}"
    spec = importlib.util.spec_from_file_location(name, file)
    if file.suffix.lower() != ".py" or spec is None or spec.loader is None:
        raise LoadError(f"{path} is not a Python file: its name must end in .py.")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        with _siblings_first(file.parent):
            spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(file)]
        where = f" at line {lines[-1]}" if lines else ""
        raise LoadError(f"{path} failed to load{where}: {describe_error(error)}") from error
    return module


@contextmanager
def _siblings_first(folder: Path) -> Iterator[None]:
    """Import from `folder` as `python file.py` would, without disturbing anyone else's modules.

    A bot may have a config.py, as this project does, and two bots may each have a utils.py.
    """
    siblings = {
        module.name
        for module in pkgutil.iter_modules([str(folder)])
        if module.name not in sys.stdlib_module_names and not _imported_from(folder, module.name)
    }

    def set_aside() -> dict[str, ModuleType]:
        names = [name for name in list(sys.modules) if name.partition(".")[0] in siblings]
        return {name: sys.modules.pop(name) for name in names}

    namesakes = set_aside()
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        set_aside()
        sys.modules.update(namesakes)
        if str(folder) not in sys.path:
            sys.path.append(str(folder))  # for imports made inside the function


def _imported_from(folder: Path, name: str) -> bool:
    file = getattr(sys.modules.get(name), "__file__", None)
    return file is not None and Path(file).resolve().parent in (folder, folder / name)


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
