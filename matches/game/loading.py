"""Load an author's strategy from `path/to/file.py:function`."""

import hashlib
import importlib.util
import inspect
import sys
import traceback
from collections.abc import Callable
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
    if str(file.parent) not in sys.path:
        sys.path.insert(0, str(file.parent))  # as `python file.py` does, for sibling imports
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(file)]
        where = f" at line {lines[-1]}" if lines else ""
        raise LoadError(f"{path} failed to load{where}: {describe_error(error)}") from error
    return module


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
