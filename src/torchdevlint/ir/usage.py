"""What a region of instructions reads, calls and stores, as a whole. It answers questions about code that is not run.

A *path* is a dotted name. A subscript in it is `[]`, a call without arguments is `()`, and any other start is empty:
`self.layers[].to`, `super().forward`, `.cpu`.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, NamedTuple

from torchdevlint.ir import instructions as ir
from torchdevlint.ir.patterns import dotted, string_of

RETURNED = "return"
_LONGEST_STRING = 80
_CONTAINER_MAKERS = frozenset({"list", "tuple", "dict", "OrderedDict", "sorted", "reversed"})
_PLAIN = frozenset({ir.Block, ir.If, ir.Index, ir.Slice, ir.Unary, ir.Binary, ir.Compare, ir.Logic, ir.Entry})
_FILLERS = frozenset({"append", "extend", "insert", "update"})


class CallUse(NamedTuple):
    path: str
    node: ir.Call
    outermost: str  # the path of the outermost call around it

    @property
    def keywords(self) -> list[str]:
        """With `**` for those that are spread."""
        return [each.keyword or "**" for each in self.node.args if each.keyword or each.star == "**"]

    @property
    def label(self) -> str:
        """A string among the first two arguments, as in `setattr(self, "label", ...)`."""
        return next(filter(None, map(string_of, self.node.positional[:2])), "")


class Transfer(NamedTuple):
    """A value goes into a variable, an attribute or the function's result."""

    target: str
    source: str
    is_call: bool
    in_container: bool


class Usage:
    def __init__(self, aliases: dict[str, str]) -> None:
        self.aliases = aliases
        self.reads: dict[str, None] = {}
        self.calls: list[CallUse] = []
        self.keywords: set[str] = set()  # of its calls
        self.stores: dict[str, None] = {}
        self.extended: set[str] = set()  # the targets of `+=` and its kin
        self.transfers: list[Transfer] = []  # none where it includes others
        self.strings: set[str] = set()
        self.annotations: dict[str, None] = {}
        self.outer_names: set[str] = set()  # declared `global` or `nonlocal`
        self.defined: set[str] = set()  # functions and classes
        self.imports: list[ir.Imported] = []
        self.returns = self.loops = 0
        self.parameters: tuple[str, ...] = ()  # of the function that it is
        self.memo: dict[object, Any] = {}

    @staticmethod
    def of(node: ir.Instruction) -> Usage:
        usage = Usage(node.file.aliases)
        if type(node) is ir.Class:
            usage.defined.add(node.name)
            _Walker(usage).visit_all((*node.decorators, *node.bases, *node.keywords))
            return usage.include([node.body.usage])
        if type(node) is ir.Block and (node.parent is node or type(node.parent) is ir.Class):
            return usage.include(each.usage for each in node.statements)
        if type(node) is ir.Function:
            usage.parameters = tuple(each.name for each in node.parameters)
        _Walker(usage).visit(node)
        return usage

    def include(self, parts: Iterable[Usage]) -> Usage:
        for part in parts:
            self.reads |= part.reads
            self.calls += part.calls
            self.keywords |= part.keywords
            self.stores |= part.stores
            self.extended |= part.extended
            self.strings |= part.strings
            self.annotations |= part.annotations
            self.outer_names |= part.outer_names
            self.defined |= part.defined
            self.imports += part.imports
        return self

    def resolve(self, path: str) -> str:
        """The path with its first name replaced by what was imported under it."""
        first, dot, rest = path.partition(".")
        return self.aliases[first] + dot + rest if first in self.aliases else path

    @cached_property
    def callees(self) -> frozenset[str]:
        return frozenset(self.resolve(call.path) for call in self.calls)

    @cached_property
    def called(self) -> frozenset[str]:
        """The last name of each function and method that it calls."""
        return frozenset(path.rpartition(".")[2] for path in self.callees)

    @cached_property
    def paths(self) -> frozenset[str]:
        """All that it reads, calls or stores, resolved."""
        return self.callees.union(map(self.resolve, (*self.reads, *self.stores)))

    @cached_property
    def words(self) -> frozenset[str]:
        """Each name in its paths, keywords, parameters and imports."""
        imported = (f"{each.module}.{each.member or ''}" for each in self.imports)
        return frozenset(chain(self.keywords, self.parameters, *map(names_in, (*self.paths, *imported))))

    @cached_property
    def attributes(self) -> frozenset[str]:
        return frozenset(name for path in self.paths for name in names_in(path)[1:])

    @cached_property
    def variables(self) -> frozenset[str]:
        """The names with which the paths that it reads or calls start."""
        return frozenset(names_in(path)[0] for path in (*self.reads, *(call.path for call in self.calls)))

    @cached_property
    def kept(self) -> list[Transfer]:
        """What reaches an attribute or the result, directly or through variables."""
        sources: dict[str, list[Transfer]] = {}
        for transfer in self.transfers:
            sources.setdefault(transfer.target, []).append(transfer)
        found = [transfer for transfer in self.transfers if transfer.target == RETURNED or "." in transfer.target]
        seen = set()
        for target, source, is_call, in_container in found:
            if not is_call and (key := (target == RETURNED, source, in_container)) not in seen:
                seen.add(key)
                found += (
                    each._replace(target=target, in_container=in_container or each.in_container)
                    for each in sources.get(source, ())
                )
        return found

    def mentions(self, words: Iterable[str]) -> bool:
        return not self.words.isdisjoint(words)

    def calls_any(self, names: Iterable[str]) -> bool:
        return not self.called.isdisjoint(names)


@lru_cache(maxsize=1 << 14)
def names_in(path: str) -> tuple[str, ...]:
    return tuple(path.replace("[]", "").replace("()", "").split("."))


def path_of(node: ir.Instruction) -> str:
    if type(node) is ir.Attribute:
        return f"{path_of(node.value)}.{node.name}"
    if type(node) is ir.Subscript:
        return f"{path_of(node.value)}[]"
    if type(node) is ir.Call and type(node.func) is ir.Name and (not node.positional or node.func.name == "super"):
        return f"{node.func.name}()"
    return node.name if type(node) is ir.Name else ""


def types_in(annotation: ir.Instruction | None) -> list[str]:
    """The paths and strings of an annotation, which are kept apart from what the code reads."""
    if annotation is None:
        return []
    if path := dotted(annotation):
        return [path]
    usage = Usage.of(annotation)
    return [*(path.removesuffix("[]") for path in usage.reads), *sorted(usage.strings)]


class _Walker:
    """`target` is where the value under the walk goes, and `boxed` says whether inside a plain container."""

    def __init__(self, usage: Usage) -> None:
        self.usage, self.outermost = usage, ""

    def visit_all(self, nodes: Iterable[ir.Instruction | None], target: str = "", boxed: bool = False) -> None:
        for node in nodes:
            if node is not None:
                self.visit(node, target, boxed)

    def visit(self, node: Any, target: str = "", boxed: bool = False) -> None:
        usage, kind = self.usage, type(node)
        if kind is ir.Name or kind is ir.Attribute or kind is ir.Subscript:
            path = node.name if kind is ir.Name else self.path(node, target)
            (usage.stores if node.stored else usage.reads)[path] = None
            if target:
                usage.transfers.append(Transfer(target, path, False, boxed))
        elif kind is ir.Const:
            if type(node.value) is str and len(node.value) <= _LONGEST_STRING:
                usage.strings.add(node.value)
        elif kind is ir.Call:
            self.call(node, target, boxed)
        elif kind in _PLAIN:
            self.visit_all(node.operands, target, boxed)
        else:
            self.visit_other(node, target, boxed)

    def visit_other(self, node: ir.Instruction, target: str, boxed: bool) -> None:
        usage = self.usage
        match node:
            case ir.Assign(targets, annotation, value):
                self.annotation(annotation)
                self.assignment(targets, value)
            case ir.Update(_, changed, value):
                usage.reads[path_of(changed)] = None
                usage.extended.add(path_of(changed))
                self.assignment([changed], value)
            case ir.Discard(ir.Const()):
                pass
            case ir.Return(value) | ir.Yield(value, False):
                usage.returns += 1
                self.visit_all([value], RETURNED)
            case ir.For() | ir.Clause():
                self.loop(node)
            case ir.Function() | ir.Class():
                usage.defined.add(node.name)
                skipped = (node.target, getattr(node, "returns", None))
                self.visit_all(each for each in node.operands if each not in skipped)
            case ir.Parameter(_, _, annotation, default):
                self.annotation(annotation)
                self.visit_all([default])
            case ir.Import(names):
                usage.imports += names
            case ir.Declare(_, names):
                usage.outer_names.update(names)
            case ir.Choice(test, body, orelse):
                self.visit(test)
                self.visit_all((body, orelse), target, boxed)
            case ir.Handler(caught, _, body):
                self.visit_all((caught, body))
            case _:
                if type(node) is ir.Format:
                    texts = (each for each in node.parts if isinstance(each, str))
                    usage.strings.update(each for each in texts if len(each) <= _LONGEST_STRING)
                is_display = isinstance(node, ir.Collection | ir.Dict | ir.Comprehension)
                boxed |= is_display and getattr(node, "kind", "") != "generator"
                self.visit_all(node.operands, target, boxed)

    def annotation(self, node: ir.Instruction | None) -> None:
        if node is not None:
            self.usage.annotations.update(dict.fromkeys(types_in(node)))

    def path(self, node: ir.Instruction, target: str = "") -> str:
        """Visits its indices, and a start that is no name."""
        part = node
        while type(part) is ir.Attribute or type(part) is ir.Subscript:
            if type(part) is ir.Subscript:
                self.visit(part.index)
            part = part.value
        if type(part) is not ir.Name:
            self.visit(part, target)
        return path_of(node)

    def call(self, node: ir.Call, target: str, boxed: bool) -> None:
        path, outermost = self.path(node.func, target), self.outermost
        receiver, _, last = path.rpartition(".")
        self.usage.calls.append(CallUse(path, node, outermost))
        if last in _FILLERS and receiver:
            target = receiver.removesuffix("[]")
        elif last not in _CONTAINER_MAKERS and target:
            self.usage.transfers.append(Transfer(target, path, True, boxed))
            target = ""
        self.outermost = outermost or path
        for each in node.args:
            if each.keyword or each.star == "**":
                self.usage.keywords.add(each.keyword or "**")
            if path != "super":  # its arguments name the class and the receiver, and hand neither to other code
                self.visit(each.value, target, True)
        self.outermost = outermost

    def assignment(self, targets: list[ir.Instruction], value: ir.Instruction | None) -> None:
        if value:
            self.visit_all(targets)
            path = path_of(_elements(targets[0])[0])
            self.visit(value, path.removesuffix("[]"), path.endswith("[]"))

    def loop(self, node: ir.For | ir.Clause) -> None:
        """The source goes into the last of the loop's variables, which `enumerate` and `items` give the elements."""
        last, source = _elements(node.target)[-1], node.source
        self.visit(node.target)
        self.visit(source, last.name if type(last) is ir.Name else "")
        if type(source) is ir.Call and type(last) is ir.Name:
            inner = map(path_of, (source.func, *source.positional))
            self.usage.transfers += (Transfer(last.name, path, False, False) for path in inner)
        self.usage.loops += type(node) is ir.For
        self.visit_all(node.tests if isinstance(node, ir.Clause) else (node.body, node.orelse))


def _elements(target: ir.Instruction) -> list[ir.Instruction]:
    return target.elements if type(target) is ir.Collection and target.elements else [target]
