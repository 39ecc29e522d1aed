"""What a port must know of the whole project before it edits any one file. Everything goes by its last name."""

from __future__ import annotations

import ast
import contextlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from torchdevlint.porting.habits import Habits
from torchdevlint.semantics import porting_words
from torchdevlint.source import indexing, lexing, limits

_SCRIPTING = ("script", "script_method", "export")


@dataclass
class Survey:
    classes_with: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # by their members
    modules: set[str] = field(default_factory=set)  # the classes that look like `nn.Module`s
    classes: set[str] = field(default_factory=set)
    files: set[str] = field(default_factory=set)  # and folders, as imports would name them
    habits: Habits = field(default_factory=Habits)
    bases: set[str] = field(default_factory=set)
    functions: set[str] = field(default_factory=set)  # of top levels, without those that a port added
    has_is_cuda_flag: bool = False
    set_from_outside: set[str] = field(default_factory=set)  # attributes that are assigned, but not on `self`
    type_aliases: set[str] = field(default_factory=set)  # they hold a type such as `torch.cuda.FloatTensor`
    used_as_device: set[str] = field(
        default_factory=set
    )  # attributes, keys and constants that go to `.to` or `device=`
    scripted: set[str] = field(default_factory=set)  # the functions that TorchScript may compile


def survey_of(statements: Iterable[ast.stmt]) -> Survey:
    survey, called = Survey(), defaultdict[str, set[str]](set)
    for statement in statements:
        if isinstance(statement, ast.FunctionDef):
            if _is_from_a_port(statement):
                continue
            survey.functions.add(statement.name)
        survey.habits.note(statement)
        for node in ast.walk(statement):
            _note(survey, node)
            if isinstance(node, ast.FunctionDef):
                called[node.name].update(
                    _name(each.func) for each in ast.walk(node) if _calls_own_code(each) and isinstance(each, ast.Call)
                )
    if not survey.scripted <= called.keys():  # what is no function is a module
        survey.scripted.add("forward")
    waiting = list(survey.scripted)
    for name in waiting:
        waiting += (fresh := called[name] - survey.scripted)
        survey.scripted |= fresh
    return survey


def _note(survey: Survey, node: ast.AST) -> None:
    match node:
        case ast.ClassDef():
            bases, members = set(map(_name, node.bases)), {name for member in node.body for name in _members(member)}
            survey.bases |= bases
            survey.classes.add(node.name)
            survey.modules |= {node.name} if "forward" in members or "Module" in bases else set()
            survey.scripted |= {"forward"} if "ScriptModule" in bases else set()
            for member in members:
                survey.classes_with[member].add(node.name)
        case ast.FunctionDef():
            survey.scripted.update(node.name for each in node.decorator_list if _is_scripting(each))
            named = [*node.args.posonlyargs, *node.args.args]
            pairs = [
                *zip(named[::-1], node.args.defaults[::-1], strict=False),
                *zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True),
            ]
            survey.type_aliases.update(parameter.arg for parameter, default in pairs if _is_cuda_type(default))
        case ast.Assign() if _is_cuda_type(node.value):
            survey.type_aliases.update(filter(None, map(_name, node.targets)))
        case ast.Call(args=[first, *_]) if _is_scripting(node.func):
            survey.scripted.add(_name(first))
        case ast.Call(args=[first, *_]) if _name(node.func) in ("to", "device"):
            survey.used_as_device.add(_setting(first))
        case ast.keyword(arg="device" | "map_location"):
            survey.used_as_device.add(_setting(node.value))
        case ast.Attribute(ctx=ast.Store()):
            survey.has_is_cuda_flag |= node.attr == "is_cuda"
            survey.set_from_outside |= set() if _name(node.value) == "self" else {node.attr}
        case ast.Constant(value="is_cuda" | "--is_cuda" | "--is-cuda") | ast.keyword(arg="is_cuda"):
            survey.has_is_cuda_flag = True


def _setting(node: ast.expr) -> str:
    """The name of something that another function or file may have set."""
    if isinstance(node, ast.Subscript):
        return str(node.slice.value) if isinstance(node.slice, ast.Constant) else ""
    return _name(node) if isinstance(node, ast.Attribute) or _name(node).isupper() else ""


def _members(node: ast.stmt) -> list[str]:
    """A constant called `cuda` is a flag, and no method."""
    if isinstance(node, ast.Assign | ast.AnnAssign):
        names = list(map(_name, node.targets if isinstance(node, ast.Assign) else [node.target]))
        return (
            names
            if isinstance(node.value, ast.Name | ast.Lambda | ast.Attribute)
            else [name for name in names if name != "cuda"]
        )
    return [node.name] if isinstance(node, ast.FunctionDef) else []


def _calls_own_code(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and isinstance(getattr(node.func, "value", node.func), ast.Name)


def _is_from_a_port(function: ast.FunctionDef) -> bool:
    words = (getattr(node, "id", None) or getattr(node, "value", None) for node in ast.walk(function))
    return function.name.rstrip("_") in porting_words.HELPERS and any(
        isinstance(word, str) and word.lower().startswith("best_device") for word in words
    )


def _is_scripting(node: ast.expr) -> bool:
    is_of_jit = not isinstance(node, ast.Attribute) or _name(node.value) == "jit"
    return is_of_jit and _name(node) in (_SCRIPTING if isinstance(node, ast.Attribute) else _SCRIPTING[:2])


def _is_cuda_type(node: ast.expr | None) -> bool:
    if isinstance(node, ast.IfExp):
        return _is_cuda_type(node.body) or _is_cuda_type(node.orelse)
    if isinstance(node, ast.Constant):
        return isinstance(node.value, str) and node.value.startswith("torch.cuda.")
    return isinstance(node, ast.Attribute) and node.attr.endswith("Tensor") and _name(node.value) == "cuda"


def _name(node: ast.expr) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def readable_statements(python: str) -> list[ast.stmt]:
    """Without the top-level statements that are broken, or in newer syntax than this Python's."""
    limits.check_depth(python)
    with contextlib.suppress(SyntaxError):
        return indexing.parse(python)
    statements = []
    for start, end in lexing.batches(lexing.code_only(python), 1):
        with contextlib.suppress(SyntaxError):
            statements += indexing.parse(python[start:end])
    return statements
