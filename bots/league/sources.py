"""What can be told of handed-in files by reading them, without running any."""

import ast
import os
import re
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

from matches.game.words import listing

CLUTTER = {"__macosx", "__pycache__", "desktop.ini", "node_modules", "site-packages", "thumbs.db"}
CODE = (".py", ".zip", ".ipynb", ".py.txt", ".pyc", ".rar", ".7z", ".tar", ".tar.gz", ".tgz")
"""Only the first two can be played, but the rest are surely meant as bots too."""


def is_clutter(path: Path) -> bool:
    name = path.name.casefold()
    return name.startswith((".", "~$")) or name in CLUTTER or any(path.glob("pyvenv.cfg"))


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def is_code(path: Path) -> bool:
    return path.name.lower().endswith(CODE)


def normal(name: str) -> str:
    """Spelt as a keyboard would: macOS stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", name)


def name_of(path: Path) -> str:
    return normal(os.fsencode(path.name).decode(errors="replace"))


def contents(folder: Path) -> list[Path]:
    found = (path for path in folder.iterdir() if path.is_file() or path.is_dir())
    return sorted(path for path in found if not is_clutter(path))


def files_under(folder: Path) -> dict[Path, Path]:
    """By their names from `folder`. A link may lead to a file in it, and to nobody else's."""
    files, folders, home = {}, [(Path(), folder)], folder.resolve()
    for name, current in folders:
        for path in contents(current):
            if path.is_file() and path.resolve().is_relative_to(home):
                files[name / name_of(path)] = path
            elif not path.is_symlink():
                folders.append((name / name_of(path), path))
    return files


def defines_choose(file: Path) -> bool:
    """By its text too, so that a bot with a syntax error is still found, and told so."""
    defining = rb"^(?:\xef\xbb\xbf)?(?:(?:async +)?def +choose *\(|choose *(?::.*)?=)"
    return bool(re.search(defining, file.read_bytes(), re.MULTILINE)) or _binds_choose(_tree(file))


def _binds_choose(node: ast.AST) -> bool:
    """Under an `if` or a `try` as well, but not within a class or a function."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return node.name == "choose"
        case ast.Name(id="choose", ctx=ast.Store()) | ast.alias(asname="choose"):
            return True
        case ast.Tuple() | ast.Module() | ast.stmt() | ast.ExceptHandler():
            return any(map(_binds_choose, ast.iter_child_nodes(node)))
    return False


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


def imported_modules(file: Path) -> set[str]:
    return {name.partition(".")[0] for name in imports_of(file)}


def used_by_choose(file: Path) -> set[str]:
    """The modules that a file's `choose` uses, by their last names."""
    nodes, used = list(_nodes(file)), set()
    for node in nodes:
        if isinstance(node, ast.FunctionDef) and node.name == "choose":
            used |= {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
    return {
        part
        for node in nodes
        if isinstance(node, ast.Import | ast.ImportFrom)
        for each in node.names
        if (each.asname or each.name.partition(".")[0]) in used
        for part in f"{getattr(node, 'module', '')}.{each.name}".split(".")
    }


def strings_in(file: Path) -> set[str]:
    constants = (node.value for node in _nodes(file) if isinstance(node, ast.Constant))
    return {value for value in constants if isinstance(value, str)}


def text_of(file: Path) -> str:
    """Its code, less the comments."""
    try:
        return ast.unparse(_tree(file))
    except (RecursionError, ValueError):
        return file.read_text("utf-8", "replace")


def _nodes(file: Path) -> Iterator[ast.AST]:
    return ast.walk(_tree(file))


def _tree(file: Path) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(file.read_bytes())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])  # loading it will say what is wrong


def some_of(names: Sequence[str], most: int = 5) -> str:
    """`a, b and 7 more`."""
    return listing([*names[:most], f"{len(names) - most} more"] if names[most:] else names)
