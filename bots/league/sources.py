"""What can be told of handed-in files by reading them, without running any."""

import ast
import re
import warnings
from collections.abc import Iterator
from pathlib import Path

CLUTTER = {"__macosx", "__pycache__", "desktop.ini", "node_modules", "site-packages", "thumbs.db"}


def is_clutter(path: Path) -> bool:
    name = path.name.casefold()
    return name.startswith((".", "~$")) or name in CLUTTER or any(path.glob("pyvenv.cfg"))


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def contents(folder: Path) -> list[Path]:
    found = (path for path in folder.iterdir() if path.is_file() or path.is_dir())
    return sorted(path for path in found if not is_clutter(path))


def files_in(path: Path) -> list[Path]:
    """A file itself, or all those in a folder. A link to another folder could lead in a circle."""
    if not path.is_dir():
        return [path]
    inside = (each for each in contents(path) if not (each.is_symlink() and each.is_dir()))
    return [file for each in inside for file in files_in(each)]


def python_files_in(path: Path) -> list[Path]:
    return list(filter(is_python, files_in(path)))


def defines_choose(file: Path) -> bool:
    """By its text, so that a bot with a syntax error is still found, and told so."""
    defining = rb"^(?:\xef\xbb\xbf)?(?:(?:async +)?def +choose *\(|choose *(?::.*)?=)"
    return re.search(defining, file.read_bytes(), re.MULTILINE) is not None


def offers_choose(file: Path) -> bool:
    return defines_choose(file) or any(name.endswith(".choose") for name in imports_of(file))


def imports_of(file: Path) -> set[str]:
    """Dotted names: `from a import b` gives `a.b`, and so does `a.b` after `import a`."""
    nodes = list(_nodes(file))
    names: set[str] = set()
    aliases: dict[str, str] = {}
    for node in nodes:
        match node:
            case ast.Import():
                names |= {each.name for each in node.names}
                aliases |= {each.asname or each.name: each.name for each in node.names}
            case ast.ImportFrom():
                names |= {f"{node.module or ''}.{each.name}".strip(".") for each in node.names}
            case ast.Call(
                func=ast.Name(id="import_module" | "__import__")
                | ast.Attribute(attr="import_module"),
                args=[ast.Constant(value=str() as name), *_],
            ):
                names.add(name)
    for node in nodes:
        match node:
            case ast.Attribute(value=ast.Name(id=name)) if name in aliases:
                names.add(f"{aliases[name]}.{node.attr}")
    return names


def _nodes(file: Path) -> Iterator[ast.AST]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.walk(ast.parse(file.read_bytes()))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return iter(())  # loading it will say what is wrong
