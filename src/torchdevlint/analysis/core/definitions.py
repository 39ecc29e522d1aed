"""The project's own functions and classes, and the other things that can be called or imported."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from torchdevlint import ir
from torchdevlint.analysis.core.scopes import Scope, bound_names
from torchdevlint.domain import signs
from torchdevlint.domain.values import Call, Cells, Value
from torchdevlint.linker import Location
from torchdevlint.semantics import conventions

_CHANGING_METHODS = frozenset("to cuda cpu append extend insert update pop clear setdefault".split())
_NAMING_CALLS = frozenset({"setattr", "self.register_buffer", "self.register_parameter"})


class Function(Value):
    owner: ClassValue | None = None
    runs_in_setup = False
    is_unwrapped = False  # it is what its decorators are given
    wrapped: Value | None = None  # what they made of it

    def __init__(self, node: ir.Function | ir.Lambda, scope: Scope, usage: ir.Usage) -> None:
        """A lambda has the usage of the code around it."""
        self.node, self.file, self.scope, self.usage = node, node.file, scope, usage
        self.name = node.name if type(node) is ir.Function else "<lambda>"
        self.nested = scope.parent is not None or type(node) is ir.Lambda
        self.decorators = frozenset(map(ir.name_of, getattr(node, "decorators", ())))
        self.returns = node.returns if type(node) is ir.Function else None
        self.default_scope = scope
        self.shared_defaults: Cells = {}

    def bind_defaults(self) -> None:
        """Default arguments are evaluated when a call needs them, but on the variables as they are at `def`."""
        parts = (part for each in self.node.parameters if each.default for part in each.default.descendants)
        cells = self.scope.cells
        if read := [part.name for part in parts if type(part) is ir.Name and part.name in cells]:
            self.default_scope = Scope(self.file, self.scope)
            self.default_scope.cells.update((name, cells[name]) for name in read)

    @property
    def is_transparent(self) -> bool:
        return self.is_unwrapped or self.decorators <= conventions.TRANSPARENT_DECORATORS

    @cached_property
    def changed_attributes(self) -> frozenset[str]:
        """The attributes of `self` that it may rebind, move or refill."""
        changed = signs.receivers_of(self.usage, _CHANGING_METHODS)
        paths = (ir.names_in(path.removesuffix(".data")) for path in (*self.usage.stores, *changed))
        named = (each.label for each in self.usage.calls if each.path in _NAMING_CALLS and each.label)
        return frozenset([*(names[1] for names in paths if len(names) == 2 and names[0] == "self"), *named])


class ClassValue(Value):
    def __init__(self, node: ir.Class, scope: Scope) -> None:
        self.node, self.name, self.file, self.scope = node, node.name, node.file, scope
        self.methods: dict[str, Function] = {}
        self.setters: dict[str, Function] = {}
        self.all_methods: list[Function] = []
        # Class attributes in order, each with the statements that bind it.
        self.fields: dict[str, list[ir.Instruction]] = {}
        self.values: Cells = {}
        self.lineage: Lineage | None = None
        for member in node.body.statements:
            if type(member) is ir.Function:
                self._add(Function(member, scope, member.usage))
            else:
                for name in bound_names(member):
                    self.fields.setdefault(name, []).append(member)

    def _add(self, method: Function) -> None:
        method.owner = self
        method.bind_defaults()
        if "setter" in method.decorators:
            self.setters[method.name] = method
        self.all_methods.append(method)
        earlier = self.methods.get(method.name)
        if earlier is None or "property" not in earlier.decorators:
            self.methods[method.name] = method


class Lineage:
    """A class's ancestors: the project's in resolution order, and the libraries' by name."""

    def __init__(self, classes: list[ClassValue]) -> None:
        self.classes = classes
        self.libraries: list[str] = []
        self.has_unknown_base = False
        self.is_module = False
        self.intercepts_reads = False  # it has `__getattribute__`

    def method(self, name: str, after: ClassValue | None = None) -> Function | None:
        start = self.classes.index(after) + 1 if after in self.classes else 0
        return next((cls.methods[name] for cls in self.classes[start:] if name in cls.methods), None)

    def setter(self, name: str) -> Function | None:
        return next((cls.setters[name] for cls in self.classes if name in cls.setters), None)

    def defines(self, name: str) -> bool:
        return any(name in cls.methods or name in cls.fields for cls in self.classes)

    @property
    def methods(self) -> list[Function]:
        return [method for cls in self.classes for method in cls.all_methods]

    @cached_property
    def by_number(self) -> dict[tuple[str, int], Function]:
        """Its methods, by their file and their number in it."""
        return {(each.file.path, each.node.number): each for each in self.methods}

    @cached_property
    def callers(self) -> dict[str, list[Function]]:
        """Its methods, by each path that they call."""
        found: dict[str, list[Function]] = {}
        for method in self.methods:
            for path in method.usage.callees:
                found.setdefault(path, []).append(method)
        return found

    @cached_property
    def usage(self) -> ir.Usage:
        """Of all its methods, with the aliases of the first class's file."""
        return ir.Usage(self.classes[0].file.aliases).include(method.usage for method in self.methods)


@dataclass(eq=False, repr=False, slots=True)
class Bound(Value):
    function: Function
    receiver: Value


@dataclass(eq=False, repr=False, slots=True)
class Method(Value):
    """A method that the project does not define."""

    receiver: Value
    name: str


@dataclass(eq=False, repr=False, slots=True)
class Super(Value):
    owner: ClassValue
    receiver: Value


@dataclass(eq=False, repr=False, slots=True)
class Record(Value):
    """A class made by `namedtuple`."""

    fields: list[str]


@dataclass(eq=False, repr=False, slots=True)
class ProjectModule(Value):
    location: Location


class Deferred(Value):
    """An imported name, which is looked up only if it is read."""

    __slots__ = ("_compute", "_value")

    def __init__(self, compute: Callable[[], Value], meanwhile: Value) -> None:
        self._compute: Callable[[], Value] | None = compute
        self._value = meanwhile

    def force(self) -> Value:
        if compute := self._compute:
            self._compute = None  # an import cycle sees the placeholder
            self._value = compute()
        return self._value


def forced(value: Value) -> Value:
    return value.force() if type(value) is Deferred else value


def closure_of(function: Function) -> list[Value]:
    names = sorted(function.node.usage.variables) if function.scope.parent else ()
    return [forced(scope.cells[name]) for name in names if (scope := function.scope.holder_of(name)).parent]


@dataclass(eq=False, repr=False, slots=True)
class Suspended(Value):
    """The call of a `@contextmanager` function, which runs when a `with` opens it."""

    function: Function
    call: Call
    receiver: Value | None
