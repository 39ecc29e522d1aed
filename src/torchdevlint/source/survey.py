"""What a port must know of the whole project before it edits any one file."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from typing import NamedTuple


class Survey(NamedTuple):
    cuda_classes: frozenset[str] = frozenset()  # those with a `cuda` method of their own
    has_cuda_function: bool = False
    has_own_is_cuda: bool = False
    has_own_get_device: bool = False
    scripts_modules: bool = False
    type_aliases: frozenset[str] = frozenset()  # the names that hold a type such as `torch.cuda.FloatTensor`


def survey_of(statements: Iterable[ast.stmt]) -> Survey:
    classes, aliases = set[str](), set[str]()
    has_function = has_flag = has_getter = scripts = False
    for statement in statements:
        has_function |= _defines(statement, "cuda")
        for node in ast.walk(statement):
            if isinstance(node, ast.ClassDef):
                if any(_defines(member, "cuda") for member in node.body):
                    classes.add(node.name)
                has_flag |= any(_defines(member, "is_cuda") for member in node.body)
                has_getter |= any(_defines(member, "get_device") for member in node.body)
                scripts |= any(_last_name(base) == "ScriptModule" for base in node.bases)
            elif isinstance(node, ast.Assign) and any(map(_is_cuda_type, _options(node.value))):
                aliases.update(map(_last_name, node.targets))
            elif isinstance(node, ast.Attribute):
                has_flag |= node.attr == "is_cuda" and isinstance(node.ctx, ast.Store)
            elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
                scripts |= node.func.attr == "script" and _last_name(node.func.value) == "jit"
    return Survey(frozenset(classes), has_function, has_flag, has_getter, scripts, frozenset(aliases - {""}))


def _defines(node: ast.stmt, name: str) -> bool:
    if isinstance(node, ast.Assign):
        return any(_last_name(target) == name for target in node.targets) and isinstance(node.value, ast.Lambda)
    return isinstance(node, ast.FunctionDef) and node.name == name


def _options(node: ast.expr) -> list[ast.expr]:
    return [*_options(node.body), *_options(node.orelse)] if isinstance(node, ast.IfExp) else [node]


def _is_cuda_type(node: ast.expr) -> bool:
    if isinstance(node, ast.Constant):
        return isinstance(node.value, str) and node.value.startswith("torch.cuda.")
    return isinstance(node, ast.Attribute) and node.attr.endswith("Tensor") and _last_name(node.value) == "cuda"


def _last_name(node: ast.expr) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""
