"""Finding a fault's line where the interpreter gives none. If it could be several, it is None."""

import ast
import warnings
from collections.abc import Iterator, Sequence


def parse(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def function_in(source: str, name: str) -> ast.FunctionDef | ast.AsyncFunctionDef | None:
    nodes = ast.walk(parse(source))
    functions = (n for n in nodes if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef))
    return next((function for function in functions if function.name == name), None)


def of_answer(source: str, answer: str) -> int | None:
    """The `return` that gave it. An answer of None may have come from the function's end."""
    if (choose := function_in(source, "choose")) is None:
        return None
    if answer == "None":
        return choose.lineno
    returns = [node for node in _inside(choose) if isinstance(node, ast.Return) and node.value]
    others = [node for node in returns if not isinstance(node.value, ast.Constant)]
    spelling_it = [node for node in returns if _is_literally(node.value, answer)]
    return _only(spelling_it or others)


def of_endless_loop(source: str) -> int | None:
    return _only([node for node in ast.walk(parse(source)) if isinstance(node, ast.While)])


def of_first_read(source: str, function: str, variable: str) -> int | None:
    found = function_in(source, function)
    nodes = list(_inside(found)) if found else []
    changed = [node.target for node in nodes if isinstance(node, ast.AugAssign)]
    names = (node for node in nodes if isinstance(node, ast.Name) and node.id == variable)
    reads = (name.lineno for name in names if isinstance(name.ctx, ast.Load) or name in changed)
    return min(reads, default=None)


def _inside(function: ast.AST) -> Iterator[ast.AST]:
    """Without the functions that it defines."""
    nodes = list(ast.iter_child_nodes(function))
    while nodes:
        if not isinstance(node := nodes.pop(), ast.FunctionDef):
            yield node
            nodes += ast.iter_child_nodes(node)


def _only(statements: Sequence[ast.stmt]) -> int | None:
    return statements[0].lineno if len(statements) == 1 else None


def _is_literally(value: ast.expr | None, answer: str) -> bool:
    return isinstance(value, ast.Constant) and ast.unparse(value) == answer
