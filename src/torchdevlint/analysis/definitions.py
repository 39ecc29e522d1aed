"""The project's own functions and classes, and the other things that can be called or imported."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cached_property

import libcst as cst

from torchdevlint.analysis import skims
from torchdevlint.analysis.context import Scope
from torchdevlint.domain.values import Value
from torchdevlint.semantics import conventions
from torchdevlint.source import syntax
from torchdevlint.source.outline import Fragment, Piece
from torchdevlint.source.project import Location

_CHANGED_ATTRIBUTE = re.compile(
    r"self\.(\w+)(?:(?:\.data|\[[^\n=]*\])?[ \t]*(?::[^=\n]+)?[-+*/]?=(?!=)"
    r"|\.(?:to|cuda|cpu|append|extend|insert|update|pop|clear|setdefault)\()"
)
_NAMED_ATTRIBUTE = re.compile(r"(?:setattr\(self,|register_buffer\(|register_parameter\()\s*[\"'](\w+)")
_MAKES_HOST_TENSORS = re.compile(
    r"\.(?:zeros|ones|empty|full|arange|linspace|eye|rand|randn|randint|randperm|tensor|as_tensor|from_numpy|cpu"
    r"|\w*Tensor|load)\((?![^\n]*\bdevice=)"
)
_DECIDES_DEVICES = re.compile(
    r"\.(?:device|register_buffer|get_rank)\((?![^\n]*\bdevice=)"
    r"|cuda|gpu|param_groups|\bnn\.[A-Z]\w*\(|return [\w.]*device\b"
)
_PASSES_ON = re.compile(r":\s*return [\w.]+(\([^\n]*\))?\s*$")
_SEVERAL_TARGETS = re.compile(r"\n[ \t]*\(?(?:[\w.*]+, ?)+[\w.*]*\)? ?=(?!=)")


class Function(Value):
    """A top-level function or method is parsed only when its `node` is first needed."""

    def __init__(
        self, name: str, fragment: Fragment, scope: Scope, node: cst.FunctionDef | cst.Lambda | None = None
    ) -> None:
        self.name, self.fragment, self.scope = name, fragment, scope
        self.owner: ClassValue | None = None
        self.nested = scope.parent is not None or isinstance(node, cst.Lambda)
        self.is_whole_fragment = node is None
        self.runs_in_setup = False
        if node is not None:
            self.__dict__["node"] = node

    @cached_property
    def node(self) -> cst.FunctionDef | cst.Lambda:
        return cst.ensure_type(self.fragment.statements[0], cst.FunctionDef)

    @cached_property
    def text(self) -> str:
        return self.fragment.text if self.is_whole_fragment else syntax.code_of(self.node)

    @cached_property
    def decorators(self) -> frozenset[str]:
        if self.is_whole_fragment and "@" not in self.fragment.text:
            return frozenset()
        return frozenset(syntax.last_name(part.decorator) for part in getattr(self.node, "decorators", ()))

    @cached_property
    def may_decide_devices(self) -> bool:
        """Whether it can give anything but what follows from its arguments. A short one may only pass a call on."""
        return self.makes_host_tensors or any(sign.search(self.text) for sign in (_DECIDES_DEVICES, _PASSES_ON))

    @cached_property
    def makes_host_tensors(self) -> bool:
        return _MAKES_HOST_TENSORS.search(self.text) is not None

    @cached_property
    def computes_loss(self) -> bool:
        return skims.Trait.COMPUTES_LOSS in skims.skim(self.text).traits

    @property
    def is_transparent(self) -> bool:
        return self.decorators <= conventions.TRANSPARENT_DECORATORS

    @cached_property
    def changed_attributes(self) -> frozenset[str]:
        """The attributes of `self` that it may rebind, move or refill. Read from the text, and errs towards more."""
        text = self.text
        if "self" not in text:
            return frozenset()
        unpacked = re.findall(r"self\.(\w+)", " ".join(_SEVERAL_TARGETS.findall(text)))
        return frozenset([*unpacked, *_CHANGED_ATTRIBUTE.findall(text), *_NAMED_ATTRIBUTE.findall(text)])


class ClassValue(Value):
    def __init__(self, name: str, fragment: Fragment, scope: Scope, node: cst.ClassDef | None = None) -> None:
        self.name, self.fragment, self.scope = name, fragment, scope
        self.methods: dict[str, Function] = {}
        self.all_methods: list[Function] = []
        # Class attributes in order, each with the statement that binds it.
        self.fields: dict[str, Piece | cst.CSTNode] = {}
        self.values: dict[str, Value] = {}
        self.lineage: Lineage | None = None
        if node is not None:
            self.__dict__["node"] = node

    @cached_property
    def node(self) -> cst.ClassDef:
        return cst.ensure_type(self.fragment.statements[0], cst.ClassDef)

    def add(self, method: Function) -> None:
        method.owner = self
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

    def method(self, name: str, after: ClassValue | None = None) -> Function | None:
        start = self.classes.index(after) + 1 if after in self.classes else 0
        return next((cls.methods[name] for cls in self.classes[start:] if name in cls.methods), None)

    def defines(self, name: str) -> bool:
        return any(name in cls.methods or name in cls.fields for cls in self.classes)

    @property
    def methods(self) -> list[Function]:
        return [method for cls in self.classes for method in cls.all_methods]


class Bound(Value):
    __slots__ = ("function", "receiver")

    def __init__(self, function: Function, receiver: Value) -> None:
        self.function, self.receiver = function, receiver


class Method(Value):
    """A method that the project does not define."""

    __slots__ = ("name", "receiver")

    def __init__(self, receiver: Value, name: str) -> None:
        self.receiver, self.name = receiver, name


class Super(Value):
    __slots__ = ("owner", "receiver")

    def __init__(self, owner: ClassValue, receiver: Value) -> None:
        self.owner, self.receiver = owner, receiver


class Record(Value):
    """A class made by `namedtuple`."""

    __slots__ = ("fields",)

    def __init__(self, fields: list[str]) -> None:
        self.fields = fields


class ProjectModule(Value):
    __slots__ = ("location",)

    def __init__(self, location: Location) -> None:
        self.location = location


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
