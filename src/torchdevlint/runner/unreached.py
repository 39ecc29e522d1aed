"""The functions with tensor code that a run did not reach, in the files of the project that it loaded."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator
from pathlib import Path

from torchdevlint.semantics.operator_table import FACTORIES, OPERATORS
from torchdevlint.semantics.operators import TENSOR_ONLY

_METHODS = TENSOR_ONLY - {"dim", "numel", "ndimension", "nelement", "t"} | {"to", "cuda", "cpu", "backward"}
_FUNCTIONS = frozenset([*FACTORIES, *OPERATORS, "torch.tensor", "torch.as_tensor", "torch.from_numpy", "torch.load"])


def unreached_functions(path: str, first_lines_run: Collection[int]) -> list[tuple[int, str]]:
    """Each with its line."""
    try:
        tree = ast.parse(Path(path).read_bytes())
    except (OSError, SyntaxError, ValueError):
        return []
    imported = dict(_imports(tree))
    return [
        (function.lineno, name)
        for name, function in _functions(tree, "")
        if min(each.lineno for each in [function, *function.decorator_list]) not in first_lines_run
        and (function.name == "forward" or any(_touches_tensors(node, imported) for node in ast.walk(function)))
    ]


def _functions(scope: ast.AST, prefix: str) -> Iterator[tuple[str, ast.FunctionDef | ast.AsyncFunctionDef]]:
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            yield prefix + node.name, node
        elif not isinstance(node, ast.expr):
            yield from _functions(node, f"{prefix}{node.name}." if isinstance(node, ast.ClassDef) else prefix)


def _imports(tree: ast.AST) -> Iterator[tuple[str, str]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.asname, alias.name) for alias in node.names if alias.asname)
        elif isinstance(node, ast.ImportFrom):
            yield from ((alias.asname or alias.name, f"{node.module}.{alias.name}") for alias in node.names)


def _touches_tensors(node: ast.AST, imported: dict[str, str]) -> bool:
    if not isinstance(node, ast.Call):
        return False
    callee, parts = node.func, []
    while isinstance(callee, ast.Attribute):
        parts.append(callee.attr)
        callee = callee.value
    root = imported.get(callee.id, callee.id) if isinstance(callee, ast.Name) else ""
    return ".".join([root, *reversed(parts)]) in _FUNCTIONS or not _METHODS.isdisjoint(parts[:1])
