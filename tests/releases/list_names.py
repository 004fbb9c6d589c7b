"""Print a checkout's public names and their parameters, as tests/releases/VERSION.names holds them.

python -m tests.releases.list_names CHECKOUT
"""

import ast
import sys
from pathlib import Path

PACKAGES = ("bidder", "bots", "config", "lobby", "matches", "replay")


def names_in(body, prefix):
    for node in body:
        match node:
            case ast.FunctionDef(name, arguments) | ast.AsyncFunctionDef(name, arguments):
                named = [*arguments.args, *arguments.kwonlyargs]
                wanted = [each.arg for each in named if each.arg not in ("self", "cls")]
                if name == "__init__" or not name.startswith("_"):
                    yield " ".join([prefix + name, *wanted])
            case ast.ClassDef(name) if not name.startswith("_") and prefix.endswith(":"):
                yield prefix + name
                yield from names_in(node.body, f"{prefix}{name}.")
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                if prefix.endswith(":") and not name.startswith("_"):
                    yield prefix + name


if __name__ == "__main__":
    root = Path(sys.argv[1])
    for file in sorted(file for package in PACKAGES for file in (root / package).rglob("*.py")):
        module = ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        if not {"migrations", "__main__.py"} & set(file.parts):
            print(module, *names_in(ast.parse(file.read_text()).body, f"{module}:"), sep="\n")
