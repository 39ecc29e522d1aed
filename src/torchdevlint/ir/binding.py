"""Give each instruction of a file its parent, order and scope, and find where each variable gets a value."""

from __future__ import annotations

from bisect import insort
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING, Any

from torchdevlint.ir import instructions as ir

if TYPE_CHECKING:
    from torchdevlint.ir.files import File

_STORING_FIELDS = frozenset({"target", "targets", "captures"})
_OPEN_SCOPES = frozenset({ir.Function, ir.Lambda, ir.Class, ir.Comprehension})


@dataclass(eq=False, repr=False, slots=True)
class Scope:
    node: ir.Instruction
    parent: Scope | None
    bindings: dict[str, list[Binding]] = field(default_factory=dict)
    declared: dict[str, str] = field(default_factory=dict)  # `global` or `nonlocal`

    @property
    def runner(self) -> Scope:
        """The scope in whose order of statements this one runs. A generator may run at any later time."""
        is_eager = type(self.node) is ir.Comprehension and self.node.kind != "generator"
        return self.parent.runner if is_eager and self.parent else self

    def holder_of(self, name: str) -> Scope:
        """The scope that holds the variable. Functions do not see into the class around them."""
        scope, is_global = self, False
        while scope.parent:
            is_global |= scope.declared.get(name) == "global"
            is_visible = scope is self or type(scope.node) is not ir.Class
            if name in scope.bindings and is_visible and not is_global and name not in scope.declared:
                break
            scope = scope.parent
        return scope


@dataclass(eq=False, repr=False, slots=True)
class Binding:
    """One place where a name gets a value."""

    holder: ir.Instruction  # the statement, parameter or clause
    scope: Scope
    since: int
    value: ir.Instruction | None = None
    imported: ir.Imported | None = None
    # The code that it dominates, from `since` on. None if it may happen at any time, or never.
    region: ir.Instruction | None = None


class Binder:
    """Fills the tables of a `File`."""

    def __init__(self, file: File) -> None:
        self._file, self._clock = file, count()
        self._targets: list[ir.Name] = []

    def bind(self, top: ir.Instruction, scope: Scope) -> None:
        self._walk(top, top, scope, False)
        # After the walk every `global` and `nonlocal` is known. Outer scopes come first.
        for target in sorted(self._targets, key=lambda each: each.name in each.scope.declared):
            binding = self._file.bindings[target] = _binding(target)
            scope = target.scope
            while type(binding.holder) is ir.Walrus and type(scope.node) is ir.Comprehension and scope.parent:
                scope = scope.parent
            binding.scope = scope.holder_of(target.name) if target.name in scope.declared else scope
            if binding.scope is not scope:
                binding.region = None
            _insert(target.name, binding)

    def _walk(self, node: Any, parent: ir.Instruction, scope: Scope, stored: bool) -> None:
        file, kind = self._file, type(node)
        node.file, node.parent, node.scope, node.stored = file, parent, scope, stored
        node.number, node.order = len(file.instructions), next(self._clock)
        file.instructions.append(node)
        # The commonest kinds come first, and go to their operands directly.
        if kind is ir.Name:
            if stored:
                self._targets.append(node)
            if not stored or type(parent) is ir.Update:
                file.named.setdefault((kind, node.name), []).append(node)
        elif kind is ir.Argument:
            self._walk(node.value, node, scope, False)
        elif kind is ir.Attribute:
            file.named.setdefault((kind, node.name), []).append(node)
            self._walk(node.value, node, scope, False)
        elif kind is ir.Call:
            for operand in (node.func, *node.args):
                self._walk(operand, node, scope, False)
        elif kind is ir.Import:
            self._import(node, scope)
        elif kind is ir.Declare:
            scope.declared.update(dict.fromkeys(node.names, node.kind))
        elif kind is not ir.Const:
            if kind is ir.Function or kind is ir.Class:
                file.named.setdefault((kind, node.name), []).append(node)
            self._descend(node, scope, stored and (kind is ir.Collection or kind is ir.Spread))
        node.done = next(self._clock)

    def _descend(self, node: ir.Instruction, scope: Scope, unpacks: bool) -> None:
        kind = type(node)
        inner = Scope(node, scope) if kind in _OPEN_SCOPES else scope
        for name in node.__match_args__:
            held, within = getattr(node, name), scope
            if held is None or type(held) is str:
                continue
            if name == "body" or name == "signature" or kind is ir.Comprehension:
                within = inner
            elif (kind is ir.Parameter and name != "target") or (name == "source" and _is_first_clause(node)):
                within = scope.parent or scope
            for operand in held if type(held) is list else (held,):
                if isinstance(operand, ir.Instruction):
                    self._walk(operand, node, within, unpacks or name in _STORING_FIELDS)

    def _import(self, node: ir.Import, scope: Scope) -> None:
        for each in node.names:
            if each.member == "*":
                self._file.stars.append(Binding(node, scope, node.order, imported=each))
                continue
            if each.member or each.alias:
                self._file.aliases[each.name] = each.meaning
            _insert(each.name, Binding(node, scope, node.order, imported=each, region=node.parent))


def _is_first_clause(node: ir.Instruction) -> bool:
    return type(node.parent) is ir.Comprehension and node.parent.clauses[0] is node


def _insert(name: str, binding: Binding) -> None:
    insort(binding.scope.bindings.setdefault(name, []), binding, key=lambda each: each.since)


def _binding(target: ir.Name) -> Binding:
    holder = target.parent
    while holder.stored:
        holder = holder.parent
    binding = Binding(holder, target.scope, holder.done)
    if isinstance(holder, ir.Assign | ir.Update | ir.Function | ir.Class):
        is_declaration = type(holder) is ir.Assign and holder.value is None
        binding.value, binding.region = assigned_to(target), None if is_declaration else holder.parent
    elif type(holder) is ir.For:
        binding.since, binding.region = holder.source.done, holder.body
    elif isinstance(holder, ir.Parameter | ir.Clause):
        binding.since, binding.region = target.scope.node.order, target.scope.node
    elif type(holder) is ir.Enter:
        binding.region = holder.parent
    return binding


def assigned_to(target: ir.Instruction) -> ir.Instruction | None:
    """The expression whose value an assignment gives to this target, as in `a = 1` and `a, b = 1, 2`."""
    whole = target.parent
    if type(whole) is ir.Assign:
        return whole.value if target.stored else None
    if type(whole) is ir.Collection and type(values := assigned_to(whole)) is ir.Collection and values.kind == "tuple":
        pairs = list(zip(whole.elements, values.elements, strict=False))
        if not any(type(each) is ir.Spread for pair in pairs for each in pair):
            return next((value for part, value in pairs if part is target), None)
    return None
