"""Build an index: one walk over `ast`, or over a LibCST node that was not indexed with its file."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from torchdevlint.source.index import RETURNED, CallUse, Import, Index, Transfer

if TYPE_CHECKING:
    import libcst as cst

_LONGEST_STRING = 80
_DISPLAYS = frozenset({ast.List, ast.Tuple, ast.Set, ast.Dict, ast.ListComp, ast.SetComp, ast.DictComp})
_CONTAINER_MAKERS = frozenset({"list", "tuple", "dict", "OrderedDict", "sorted", "reversed"})
_FILLERS = frozenset({"append", "extend", "insert", "update"})
_NO_CODE = frozenset({"ctx", "op", "ops", "type_comment", "type_params"})
_FIELDS: dict[type, tuple[str, ...]] = {}
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def parse(text: str) -> list[ast.stmt]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(text).body


def index_statements(statements: Iterable[ast.stmt], aliases: dict[str, str]) -> Index:
    walker = _Walker(Index(aliases))
    for statement in statements:
        if isinstance(statement, (*_FUNCTIONS, ast.ClassDef)):
            walker.describe(statement)
        walker.visit(statement)
    return walker.index


def index_class_header(node: ast.ClassDef, aliases: dict[str, str]) -> Index:
    walker = _Walker(Index(aliases))
    walker.describe(node)
    walker.index.defined.append(node.name)
    walker.visit_all((*node.decorator_list, *node.bases, *node.keywords))
    return walker.index


def index_node(node: cst.CSTNode, aliases: dict[str, str]) -> Index:
    """Where `ast` refuses a statement, the statements inside it are indexed one by one."""
    import libcst as cst

    from torchdevlint.source import syntax

    if isinstance(node, cst.FunctionDef | cst.ClassDef):
        node = node.with_changes(type_parameters=None)
    code = syntax.code_of(node)
    try:
        is_statement = isinstance(node, cst.BaseStatement | cst.BaseSmallStatement)
        return index_statements(parse(code if is_statement else f"[{code}\n]"), aliases)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        inner = (child for child in node.children if hasattr(child, "body"))
        index = Index(aliases).include(index_node(child, aliases) for child in inner)
    index.has_gaps = True
    if isinstance(node, cst.FunctionDef | cst.ClassDef):
        index.name = node.name.value
        index.decorators = tuple(syntax.callee_path(part.decorator) for part in node.decorators)
    if type(node) is cst.ClassDef:
        index.bases = tuple(syntax.callee_path(base.value) for base in node.bases)
    if type(node) is cst.FunctionDef:
        index.parameters = tuple(parameter.name.value for parameter in syntax.parameters(node))
    return index


def _final_result(body: list[ast.stmt]) -> ast.expr | None:
    """`value` in a final `return value`, or in `name = value` and `return name`."""
    match body:
        case [*_, ast.Assign([ast.Name(name)], value), ast.Return(ast.Name(returned))] if name == returned:
            return value
        case [*_, ast.Return(result)]:
            return result
    return None


class _Walker:
    """`target` is where the value under the walk goes, and `boxed` says whether inside a plain container."""

    def __init__(self, index: Index) -> None:
        self.index, self.outermost = index, ""

    def describe(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> None:
        index, scratch = self.index, _Walker(Index({}))
        index.name = node.name
        index.decorators = tuple(scratch.path(getattr(part, "func", part)) for part in node.decorator_list)
        if isinstance(node, ast.ClassDef):
            index.bases = tuple(scratch.path(base).removesuffix("[]") for base in node.bases)
            metaclasses = (scratch.path(part.value) for part in node.keywords if part.arg == "metaclass")
            index.has_metaclass = any(not index.resolve(path).startswith("abc.") for path in metaclasses)
        else:
            defaults = _Walker(Index({}))
            defaults.visit_all((*node.args.defaults, *node.args.kw_defaults))
            if defaults.index.reads:
                index.default_variables = defaults.index.variables
            index.parameters = tuple(
                part.arg for part in (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs)
            )
            index.result_types = tuple(scratch.annotation(node.returns))
            if type(result := _final_result(node.body)) is ast.Call:
                index.last_call = scratch.path(result.func)

    def visit_all(self, nodes: Iterable[Any], target: str = "", boxed: bool = False) -> None:
        for node in nodes:
            if isinstance(node, ast.AST):
                self.visit(node, target, boxed)

    def visit(self, node: Any, target: str = "", boxed: bool = False) -> None:
        index, kind = self.index, type(node)
        index.size += 1
        if kind is ast.Name or kind is ast.Attribute or kind is ast.Subscript:
            path = node.id if kind is ast.Name else self.path(node, target)
            (index.reads if type(node.ctx) is ast.Load else index.stores)[path] = None
            if target:
                index.transfers.append(Transfer(target, path, False, boxed))
        elif kind is ast.Constant:
            if type(node.value) is str and len(node.value) <= _LONGEST_STRING:
                index.strings.add(node.value)
        elif kind is ast.Call:
            self.call(node, target, boxed)
        elif kind in _STATEMENTS:
            _STATEMENTS[kind](self, node)
        else:
            if kind not in _FIELDS:
                _FIELDS[kind] = tuple(field for field in node._fields if field not in _NO_CODE)
            boxed = boxed or kind in _DISPLAYS
            for field in _FIELDS[kind]:
                held = getattr(node, field)
                if type(held) is list:
                    self.visit_all(held, target, boxed)
                elif isinstance(held, ast.AST):
                    self.visit(held, "" if field == "test" else target, boxed)

    def path(self, node: Any, target: str = "") -> str:
        parts = []
        while (kind := type(node)) is ast.Attribute or kind is ast.Subscript:
            if kind is ast.Subscript:
                self.visit(node.slice)
            parts.append("[]" if kind is ast.Subscript else f".{node.attr}")
            node = node.value
        if kind is ast.Name:
            parts.append(node.id)
        else:
            self.visit(node, target)
            if kind is ast.Call and type(node.func) is ast.Name and (not node.args or node.func.id == "super"):
                parts.append(f"{node.func.id}()")
        return "".join(reversed(parts))

    def call(self, node: ast.Call, target: str, boxed: bool) -> None:
        path, outermost = self.path(node.func, target), self.outermost
        receiver, _, last = path.rpartition(".")
        labels = [part.value for part in node.args[:2] if type(part) is ast.Constant and type(part.value) is str]
        keywords = tuple([part.arg or "**" for part in node.keywords])
        self.index.calls.append(
            CallUse(path, keywords, labels[0] if labels else "", outermost, not (node.args or keywords))
        )
        if last in _FILLERS and receiver:
            target = receiver.removesuffix("[]")
        elif last not in _CONTAINER_MAKERS and target:
            self.index.transfers.append(Transfer(target, path, True, boxed))
            target = ""
        if path == "super":  # its arguments name the class and the receiver, and hand neither to other code
            return
        self.outermost = outermost or path
        for part in node.args:
            self.visit(part, target, True)
        for keyword in node.keywords:
            self.visit(keyword.value, target, True)
        self.outermost = outermost

    def assignment(self, node: ast.Assign | ast.AnnAssign | ast.AugAssign) -> None:
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        first = targets[0].elts[0] if type(targets[0]) is ast.Tuple and targets[0].elts else targets[0]
        path = self.path(first)
        if isinstance(node, ast.AnnAssign):
            self.annotation(node.annotation)
        elif isinstance(node, ast.AugAssign):
            self.index.reads[path] = None
            self.index.extended.add(path)
        if node.value:
            self.index.stores[path] = None
            self.visit_all(part for part in targets if part is not first)
            self.visit(node.value, path.removesuffix("[]"), path.endswith("[]"))

    def loop(self, node: ast.For | ast.AsyncFor | ast.comprehension) -> None:
        """The source goes into the last of the loop's variables, which `enumerate` and `items` give the elements."""
        last, source = (
            node.target.elts[-1] if type(node.target) is ast.Tuple and node.target.elts else node.target,
            node.iter,
        )
        self.visit(node.target)
        self.visit(source, getattr(last, "id", ""))
        if type(source) is ast.Call and type(last) is ast.Name:
            inner = (_Walker(Index({})).path(part) for part in (source.func, *source.args))
            self.index.transfers += (Transfer(last.id, path, False, False) for path in inner)
        self.index.loops += not isinstance(node, ast.comprehension)
        self.visit_all(node.ifs if isinstance(node, ast.comprehension) else (*node.body, *node.orelse))

    def annotation(self, node: ast.expr | None) -> list[str]:
        """Types are kept apart from what the code reads."""
        if node is None or (type(node) is ast.Constant and type(node.value) is not str):
            return []
        if type(node) is ast.Name:
            found = [node.id]
        elif type(node) is ast.Constant:
            found = [str(node.value)]
        else:
            scratch = _Walker(Index({}))
            scratch.visit(node)
            found = [*(path.removesuffix("[]") for path in scratch.index.reads), *sorted(scratch.index.strings)]
        self.index.annotations.update(dict.fromkeys(found))
        return found

    def definition(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> None:
        is_outermost = not self.index.defined
        self.index.defined.append(node.name)
        header = (*node.bases, *node.keywords) if isinstance(node, ast.ClassDef) else (node.args,)
        self.visit_all(node.body)
        if is_outermost:
            self.index.body_strings = set(self.index.strings)
        self.visit_all((*node.decorator_list, *header))

    def expression(self, node: ast.Expr) -> None:
        if type(node.value) is ast.Constant:
            self.index.size -= 1
        else:
            self.visit(node.value)

    def result(self, node: ast.Return | ast.Yield) -> None:
        self.index.returns += 1
        if node.value:
            self.visit(node.value, RETURNED)

    def imported(self, node: ast.Import | ast.ImportFrom) -> None:
        for name in node.names:
            if isinstance(node, ast.ImportFrom):
                found = Import(node.module or "", node.level, name.name, name.asname)
                self.index.aliases[name.asname or name.name] = f"{'.' * node.level}{found.module}.{name.name}"
            else:
                found = Import(name.name, 0, None, name.asname)
                if name.asname:
                    self.index.aliases[name.asname] = name.name
            self.index.imports.append(found)

    def parameter(self, node: ast.arg) -> None:
        self.annotation(node.annotation)

    def declaration(self, node: ast.Global | ast.Nonlocal) -> None:
        self.index.outer_names.update(node.names)


_STATEMENTS: dict[type, Any] = {
    **dict.fromkeys((ast.Assign, ast.AnnAssign, ast.AugAssign), _Walker.assignment),
    **dict.fromkeys((*_FUNCTIONS, ast.ClassDef), _Walker.definition),
    **dict.fromkeys((ast.Return, ast.Yield), _Walker.result),
    **dict.fromkeys((ast.Import, ast.ImportFrom), _Walker.imported),
    **dict.fromkeys((ast.Global, ast.Nonlocal), _Walker.declaration),
    **dict.fromkeys((ast.For, ast.AsyncFor, ast.comprehension), _Walker.loop),
    ast.Expr: _Walker.expression,
    ast.arg: _Walker.parameter,
}
