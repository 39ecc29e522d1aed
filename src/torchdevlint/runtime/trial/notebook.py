"""Run as a module: executes the cells that the command wrote down for it, as one `__main__`."""

from __future__ import annotations
import __future__

import ast
import asyncio
import inspect
import json
import linecache
import os
import sys
import textwrap
from types import ModuleType

from torchdevlint.runtime.trial import journal
from torchdevlint.runtime.trial.frames import CELL


def run(path: str, cells: list[tuple[int, str]], stand_ins: list[str]) -> None:
    """`stand_ins` are the names that took the place of magics."""
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update(dict.fromkeys(stand_ins), display=print)
    os.chdir(os.path.dirname(path))  # as Jupyter does
    sys.path[0] = os.getcwd()
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    for number, source in cells:
        file, source = f"{os.path.splitext(path)[0]}{CELL}{number}", textwrap.dedent(source)
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
        tree = ast.parse(source, file)
        if tree.body and isinstance(last := tree.body[-1], ast.Expr):  # it is shown, and so not discarded
            tree.body[-1] = ast.copy_location(ast.Assign([ast.Name("__shown__", ast.Store())], last.value), last)
        if not source.strip() or not set(stand_ins).isdisjoint(
            node.id for node in ast.walk(tree) if isinstance(node, ast.Name)
        ):
            journal.remark(journal.Topic.SKIPPED, f"cell {number}")
        code = compile(ast.fix_missing_locations(tree), file, "exec", flags, dont_inherit=True)
        flags |= code.co_flags & __future__.annotations.compiler_flag
        if inspect.iscoroutine(result := eval(code, vars(main))):
            asyncio.run(result)


if __name__ == "__main__":
    with open(sys.argv.pop(1), encoding="utf-8") as description:
        sys.argv[0], *rest = json.load(description)
    this_module = sys.modules["__main__"]  # keeps these functions alive
    run(sys.argv[0], *rest)
