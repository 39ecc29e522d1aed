"""Says in Python what IPython does with values: it displays some, and forgets what timed code assigns."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterator

from torchdevlint.findings import Edit
from torchdevlint.source.rewriting import Changes
from torchdevlint.source.text import LineTable

SHOWN = "__shown__ = "  # before an expression whose value is wanted
TIMED = "__timed__"  # after a name that belongs to timed code; alone, it opens a timed cell
_LONGEST = 100_000  # on longer code, Python's parser can overflow the stack
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)


def parse(code: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(code) if len(code) <= _LONGEST else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def is_expression(code: str) -> bool:
    tree = parse(code)
    return tree is not None and [type(statement) for statement in tree.body] == [ast.Expr]


def as_written(text: str) -> str:
    """For a message or a fix that quotes the rewritten code."""
    return text.replace(SHOWN, "").replace(TIMED, "")


def timed_line(code: str, tree: ast.Module) -> list[Edit]:
    """`%timeit x.cuda()` is there to be timed, so it discards nothing."""
    places = _Places(code)
    shown = [places.before(node, SHOWN) for node in ast.walk(tree) if isinstance(node, ast.Expr)]
    return [*shown, *_own_names(tree, places)]


def timed_cell(cell: str) -> Changes:
    tree = parse(cell) if TIMED in cell else None
    opens = tree and any(isinstance(node, ast.Expr) and getattr(node.value, "id", "") == TIMED for node in tree.body)
    return Changes(_own_names(tree, _Places(cell)) if tree and opens else [], [])


def displayed(cell: str) -> Changes:
    tree = parse(cell)
    if not tree or not tree.body or not isinstance(last := tree.body[-1], ast.Expr):
        return Changes([], [])
    places = _Places(cell)
    is_muted = cell[places.end(last) :].lstrip(" \t").startswith(";")
    return Changes([] if is_muted else [places.before(last, SHOWN)], [])


def _own_names(tree: ast.Module, places: _Places) -> list[Edit]:
    """Timed code runs in a function. Under new names, what it assigns leaves the notebook's names alone."""
    declared = {name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names}
    parameters = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    own = set(_assigned(tree)) - declared - parameters
    ends = (places.end(node) for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id in own)
    return [Edit(end, end, TIMED) for end in ends]


def _assigned(tree: ast.AST) -> Iterator[str]:
    waiting = [tree]
    for node in waiting:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.comprehension):
            waiting += [node.iter, *node.ifs]
        elif not isinstance(node, _SCOPES):
            waiting += ast.iter_child_nodes(node)


class _Places(LineTable):
    """Offsets from `ast`'s lines and UTF-8 columns."""

    def before(self, node: ast.stmt, text: str) -> Edit:
        start = self._offset(node.lineno, node.col_offset)
        return Edit(start, start, text)

    def end(self, node: ast.expr | ast.stmt) -> int:
        return self._offset(node.end_lineno or node.lineno, node.end_col_offset)

    def _offset(self, line: int, column: int | None) -> int:
        return self.offset_of(line) + len(self.line_text(line).encode()[:column].decode(errors="ignore"))
