"""A file's fragments as one tree, with parents, order and scopes. A function is added when a question needs it."""

from __future__ import annotations

import dataclasses
from bisect import insort
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import libcst as cst

from torchdevlint.findings import UnreadableSourceError
from torchdevlint.source import syntax
from torchdevlint.source.outline import Fragment, Piece, SourceFile

Position = tuple[int, int]

_LAYOUT = ("whitespace", "lpar", "rpar", "lbra", "rbra", "comma", "colon", "semicolon", "lines", "header", "footer")
# These fields hold a `Name` that is no variable, or punctuation.
_NO_CODE = frozenset({"attr", "keyword", "operator", "equal", "dot", "star", "asynchronous"})
_BINDING_FIELDS = frozenset({"target", "name", "rest"})
_UNPACKING = (cst.Tuple, cst.List, cst.Element, cst.StarredElement)
_COMPREHENSIONS = (cst.ListComp, cst.SetComp, cst.DictComp, cst.GeneratorExp)
_EXITS = (cst.Return, cst.Raise, cst.Break, cst.Continue, cst.Assert, cst.Yield)
_ENDS_PROCESS = frozenset({"exit", "_exit", "quit", "abort"})


@dataclasses.dataclass(eq=False)
class Scope:
    node: cst.CSTNode
    parent: Scope | None
    bindings: dict[str, list[Binding]] = dataclasses.field(default_factory=dict)
    declared: dict[str, cst.CSTNode] = dataclasses.field(default_factory=dict)
    exits: list[tuple[Position, cst.CSTNode]] = dataclasses.field(default_factory=list)

    @property
    def runner(self) -> Scope:
        """The scope in whose order of statements this one runs. A generator may run at any later time."""
        is_eager = isinstance(self.node, cst.ListComp | cst.SetComp | cst.DictComp)
        return self.parent.runner if is_eager and self.parent else self


@dataclasses.dataclass(eq=False)
class Binding:
    """One place where a name gets a value."""

    holder: cst.CSTNode  # the statement, parameter or clause
    scope: Scope
    since: Position
    value: cst.BaseExpression | None = None
    imported: str | None = None
    # The code in which it has surely happened, from `since` on. None if it may happen at any time, or never.
    region: cst.CSTNode | None = None


@cache
def _fields(kind: type[cst.CSTNode]) -> tuple[str, ...]:
    names = (field.name for field in dataclasses.fields(kind))
    return tuple(name for name in names if name not in _NO_CODE and not any(word in name for word in _LAYOUT))


def children(node: cst.CSTNode) -> Iterator[tuple[str, cst.CSTNode]]:
    """The parts that are code, each with its field's name. A line gives way to the statements on it."""
    for field in _fields(type(node)):
        held = getattr(node, field)
        for child in held if isinstance(held, list | tuple) else (held,):
            if type(child) is cst.SimpleStatementLine:
                yield from ((field, part) for part in child.body)
            elif isinstance(child, cst.CSTNode):
                yield field, child


def descendants(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed([child for _, child in children(node)])


class Tree:
    def __init__(self, file: SourceFile) -> None:
        self.root, self._aliases = cst.Module([]), file.aliases
        self.module = Scope(self.root, None)
        self.parents: dict[cst.CSTNode, cst.CSTNode] = {}
        self.spans: dict[cst.CSTNode, tuple[Position, Position]] = {self.root: ((-1, 0), (len(file.text) + 1, 0))}
        self.scopes: dict[cst.CSTNode, Scope] = {}
        self.stored: set[cst.CSTNode] = set()
        self.bindings: dict[cst.CSTNode, Binding] = {}
        self.stars: list[Binding] = []  # each may bind any name
        self.has_gaps = False
        self._reads: defaultdict[str, list[cst.Name]] = defaultdict(list)
        self._fragment_reads: defaultdict[tuple[int, str], list[cst.Name]] = defaultdict(list)
        self._attributes: defaultdict[str, list[cst.Attribute]] = defaultdict(list)
        self._functions: defaultdict[str, list[cst.FunctionDef]] = defaultdict(list)
        self._class_scopes: dict[cst.CSTNode, Scope] = {}
        self._blocks: list[cst.CSTNode] = []
        self._top_level: list[cst.CSTNode] = []
        self._targets: list[tuple[cst.Name, Scope]] = []
        self._searched: set[str] = set()
        self._clock = (0, 0)
        # Each fragment that is yet to be added, with the class that holds it.
        self._waiting: dict[Fragment, Piece | None] = {}
        for piece in file.pieces:
            self._waiting[piece.fragment] = None
            self._waiting.update((member.fragment, piece) for member in piece.members)
        self._binders = file.binders
        self._fragments = {fragment.start: fragment for fragment in self._waiting}
        for piece in file.pieces:
            if piece.kind not in ("function", "class"):
                self.add(piece.fragment)
        self._add_all_with("global")

    def add(self, fragment: Fragment) -> None:
        if fragment not in self._waiting:
            return
        owner = self._waiting.pop(fragment)
        try:
            block: cst.CSTNode = self.root
            if owner:
                self.add(owner.fragment)
                block = cst.ensure_type(owner.fragment.statements[0], cst.ClassDef).body
                self.spans[block] = self.spans[block][0], (owner.members[-1].fragment.end, 0)
            statements = fragment.statements
        except UnreadableSourceError:
            self.has_gaps = True
            return
        self._clock = (fragment.start, 0)
        for statement in statements:
            for part in statement.body if type(statement) is cst.SimpleStatementLine else (statement,):
                self._walk(part, block, self._class_scopes.get(block, self.module), stores=False)
                if owner is None:
                    self._top_level.append(part)
        self._bind_targets()

    def fragment_of(self, node: cst.CSTNode) -> Fragment:
        return self._fragments[self.spans[node][0][0]]

    def name_of(self, node: cst.CSTNode) -> str:
        """The expression's last name, seen through any import alias."""
        return syntax.last_name(node, self._aliases)

    def reads_of(self, name: str) -> list[cst.Name]:
        """Every read of a variable of this name, in whatever scope."""
        self._add_all_with(name)
        return self._reads[name]

    def attributes(self, name: str) -> list[cst.Attribute]:
        """Every `.name`, read or written."""
        self._add_all_with(name)
        return self._attributes[name]

    def functions(self, name: str) -> list[cst.FunctionDef]:
        self._add_all_with(name)
        return self._functions[name]

    def try_and_with_blocks(self) -> list[cst.CSTNode]:
        self._add_all_with("except")
        self._add_all_with("with")
        return list(self._blocks)

    def local_reads_of(self, name: str, scope: Scope) -> list[cst.Name]:
        """The reads in the scope's fragment, which are all of them for a function's variables."""
        return self._fragment_reads[self.spans[scope.node][0][0], name]

    def add_definitions_of(self, name: str) -> None:
        for piece in self._binders.get(name, ()):
            self.add(piece.fragment)

    def top_level(self) -> list[cst.CSTNode]:
        """The module's statements, without those definitions that no question has needed."""
        return sorted(self._top_level, key=lambda statement: self.spans[statement])

    def statements_between(self, block: cst.CSTNode, start: Position, end: Position) -> list[cst.CSTNode]:
        """The statements of a block that begin in this range."""
        statements = [statement for _, statement in children(block)]
        if block is self.root:
            for fragment in [each for each in self._waiting if start[0] <= each.start <= end[0]]:
                self.add(fragment)
            statements = self._top_level
        return [statement for statement in statements if start <= self.spans[statement][0] < end]

    def _add_all_with(self, word: str) -> None:
        """The text only spares parsing: a fragment without the word cannot hold the name."""
        if word not in self._searched:
            self._searched.add(word)
            for fragment in [each for each in self._waiting if word in each.text]:
                self.add(fragment)

    def _tick(self) -> Position:
        self._clock = (self._clock[0], self._clock[1] + 1)
        return self._clock

    def _walk(self, node: cst.CSTNode, parent: cst.CSTNode, scope: Scope, *, stores: bool) -> None:
        self.parents[node], self.scopes[node], start = parent, scope, self._tick()
        if stores:
            self.stored.add(node)
        if type(node) is cst.Name:
            if stores:
                self._targets.append((node, scope))
            if not stores or type(parent) is cst.AugAssign:
                self._reads[node.value].append(node)
                self._fragment_reads[start[0], node.value].append(node)
        elif isinstance(node, cst.Global | cst.Nonlocal):
            scope.declared.update((item.name.value, node) for item in node.names)
        elif isinstance(node, cst.Import | cst.ImportFrom):
            if type(node.names) is cst.ImportStar:
                self.stars.append(Binding(node, scope, start))
            for name, imported in _imported(node):
                self._insert(name, Binding(node, scope, start, imported=imported, region=parent))
        else:
            self._descend(node, scope, stores=stores)
        self.spans[node] = start, self._tick()
        if isinstance(node, _EXITS) or (type(node) is cst.Call and self.name_of(node) in _ENDS_PROCESS):
            insort(scope.runner.exits, (self._clock, node))

    def _descend(self, node: cst.CSTNode, scope: Scope, *, stores: bool) -> None:
        inner = scope
        if isinstance(node, (cst.FunctionDef, cst.Lambda, cst.ClassDef, *_COMPREHENSIONS)):
            inner = Scope(node, scope)
        if type(node) is cst.Attribute:
            self._attributes[node.attr.value].append(node)
        elif type(node) is cst.FunctionDef:
            self._functions[node.name.value].append(node)
        elif isinstance(node, cst.Try | cst.TryStar | cst.With):
            self._blocks.append(node)
        elif type(node) is cst.ClassDef:
            self._class_scopes[node.body] = inner
        for field, child in children(node):
            is_inside = field in ("body", "params") or isinstance(node, _COMPREHENSIONS)
            within = inner if is_inside else scope
            is_first_source = field == "iter" and isinstance(self.parents[node], _COMPREHENSIONS)
            if scope.parent and (is_first_source or (type(node) is cst.Param and field != "name")):
                within = scope.parent
            self._walk(
                child, node, within, stores=field in _BINDING_FIELDS or (stores and isinstance(node, _UNPACKING))
            )

    def _bind_targets(self) -> None:
        """After the walk, when every `global` and `nonlocal` is known. Outer scopes come first."""
        targets, self._targets = self._targets, []
        for name, scope in sorted(targets, key=lambda target: target[0].value in target[1].declared):
            binding = self.bindings[name] = self._binding(name, scope)
            if type(binding.holder) is cst.NamedExpr:
                while isinstance(scope.node, _COMPREHENSIONS) and scope.parent:
                    scope = scope.parent
            binding.scope = self.scope_for(name.value, scope) if name.value in scope.declared else scope
            if binding.scope is not scope:
                binding.region = None
            self._insert(name.value, binding)

    def _insert(self, name: str, binding: Binding) -> None:
        insort(binding.scope.bindings.setdefault(name, []), binding, key=lambda each: each.since)

    def _binding(self, name: cst.Name, scope: Scope) -> Binding:
        holder = self.parents[name]
        while isinstance(holder, (*_UNPACKING, cst.AssignTarget, cst.AsName)):
            holder = self.parents[holder]
        binding = Binding(holder, scope, self.spans[holder][1])
        if isinstance(holder, cst.Assign | cst.AnnAssign | cst.AugAssign | cst.FunctionDef | cst.ClassDef):
            is_declaration = type(holder) is cst.AnnAssign and holder.value is None
            binding.value, binding.region = self.assigned_to(name), None if is_declaration else self.parents[holder]
        elif type(holder) is cst.For:
            binding.since, binding.region = self.spans[holder.iter][1], holder.body
        elif isinstance(holder, cst.Param | cst.CompFor):
            binding.since, binding.region = self.spans[scope.node][0], scope.node
        elif type(holder) is cst.WithItem:
            binding.region = self.parents[holder]
        return binding

    def assigned_to(self, target: cst.CSTNode) -> cst.BaseExpression | None:
        """The expression whose value an assignment gives to this target, as in `a = 1` and `a, b = 1, 2`."""
        parent = self.parents[target]
        if type(parent) is cst.AssignTarget:
            return cst.ensure_type(self.parents[parent], cst.Assign).value
        if type(parent) is cst.AnnAssign:
            return parent.value
        targets = self.parents[parent] if type(parent) is cst.Element else None
        if isinstance(targets, cst.Tuple | cst.List) and type(values := self.assigned_to(targets)) is cst.Tuple:
            pairs = list(zip(targets.elements, values.elements, strict=False))
            if all(type(one) is type(other) is cst.Element for one, other in pairs):
                return next((other.value for one, other in pairs if one is parent), None)
        return None

    def scope_for(self, name: str, start: Scope) -> Scope:
        """The scope that holds the variable. Functions do not see into the class around them."""
        scope = start
        while scope.parent and type(scope.declared.get(name)) is not cst.Global:
            is_visible = scope is start or type(scope.node) is not cst.ClassDef
            if is_visible and name in scope.bindings and name not in scope.declared:
                return scope
            scope = scope.parent
        return self.module


def _imported(node: cst.Import | cst.ImportFrom) -> Iterator[tuple[str, str]]:
    """Each name that the statement binds, with the dotted name that it stands for."""
    for alias in () if isinstance(node.names, cst.ImportStar) else node.names:
        name = syntax.dotted(alias.name) or ""
        renamed = syntax.dotted(alias.asname.name) if alias.asname else None
        if isinstance(node, cst.ImportFrom):
            yield renamed or name, f"{'.' * len(node.relative)}{syntax.dotted(node.module) or ''}.{name}"
        else:
            top = name.partition(".")[0]
            yield (renamed, name) if renamed else (top, top)
