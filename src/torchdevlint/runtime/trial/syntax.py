"""What the code around a running instruction says."""

from __future__ import annotations

import ast
import builtins
import dis
import linecache
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FrameType

from torchdevlint.runtime.trial import frames

LOOPS = (ast.For, ast.AsyncFor, ast.While)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


@lru_cache(maxsize=64)
def _tree(file: str) -> ast.AST:
    try:
        return ast.parse("".join(linecache.getlines(file)))
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def enclosing(frame: FrameType) -> list[ast.AST]:
    """The statements and handlers around the frame's line, within its function, outermost first."""
    found: list[ast.AST] = []
    node: ast.AST | None = _tree(frame.f_code.co_filename)
    while node is not None:
        found = [node] if isinstance(node, FUNCTIONS) else [*found, node]
        blocks = (child for child in ast.iter_child_nodes(node) if isinstance(child, ast.stmt | ast.ExceptHandler))
        node = next((child for child in blocks if _holds(child, frame.f_lineno)), None)
    return found


def _holds(node: ast.stmt | ast.ExceptHandler, line: int) -> bool:
    return node.lineno <= line <= (node.end_lineno or node.lineno)


def is_expected(error: Exception) -> bool:
    """Whether the code tries the failing call, and has another way ready. A handler that only reports is none."""
    for frame in frames.running():
        is_users = frames.is_users(frame.f_code)
        for node in reversed(enclosing(frame)):
            if is_users and isinstance(node, LOOPS):
                break
            if isinstance(node, ast.Try) and any(_holds(statement, frame.f_lineno) for statement in node.body):
                if handler := next((each for each in node.handlers if _catches(each.type, error)), None):
                    reraises = any(isinstance(each, ast.Raise) for each in ast.walk(handler))
                    return not reraises and not (is_users and handler.name in set(names_in(handler)))
            if isinstance(node, ast.With) and any(_suppresses(item.context_expr, error) for item in node.items):
                return True
        if is_users:
            break
    return False


def _catches(kinds: ast.expr | None, error: Exception) -> bool:
    named = (getattr(builtins, name, None) for name in names_in(kinds)) if kinds else [Exception]
    return any(isinstance(kind, type) and isinstance(error, kind) for kind in named)


def _suppresses(manager: ast.expr, error: Exception) -> bool:
    if not isinstance(manager, ast.Call) or {"suppress", "raises"}.isdisjoint(names_in(manager.func)):
        return False
    return any(_catches(kinds, error) for kinds in manager.args)


def names_in(node: ast.AST) -> Iterator[str]:
    """Of variables, attributes and keywords."""
    for each in ast.walk(node):
        if isinstance(each, ast.Name):
            yield each.id
        elif isinstance(each, ast.Attribute):
            yield each.attr
        elif isinstance(each, ast.keyword) and each.arg:
            yield each.arg


@lru_cache(maxsize=256)
def _operations(code: CodeType) -> tuple[list[int], list[str]]:
    # Python 3.11 may make a call from the `PRECALL` before it, so that stands for both.
    kept: list[dis.Instruction] = []
    for instruction in dis.get_instructions(code):
        if not (kept and kept[-1].opname == "PRECALL" and instruction.opname == "CALL"):
            kept.append(instruction)
    return [each.offset for each in kept], [each.opname for each in kept]


def operation(frame: FrameType, ahead: int = 0) -> str:
    """The name of the instruction that is running, or of a later one."""
    offsets, names = _operations(frame.f_code)
    index = bisect_right(offsets, frame.f_lasti) - 1 + ahead
    return names[index] if index < len(names) else ""
