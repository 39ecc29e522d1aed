"""What code is lowered to. An operand is the instruction that computes it, and a region is a `Block`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

if TYPE_CHECKING:
    from torchdevlint.ir.binding import Binding, Scope
    from torchdevlint.ir.files import File
    from torchdevlint.ir.usage import Usage


class Instruction:
    __slots__ = ("done", "file", "number", "order", "outer_span", "parent", "scope", "span", "stored")
    __match_args__: ClassVar[tuple[str, ...]] = ()

    # Set by the lowering: offsets in the file, without and with its own brackets, decorators or semicolon.
    span: tuple[int, int]
    outer_span: tuple[int, int]
    # Set by the binder. The top block is its own parent. `order` and `done` are the ticks of one clock, on the way in
    # and out, so `a.done < b.order` says that `b` comes after all of `a`.
    file: File
    parent: Instruction
    scope: Scope
    stored: bool  # it is assigned to, or deleted
    number: int
    order: int
    done: int

    def __reduce__(self) -> tuple[Any, ...]:
        """Only what the lowering gave."""
        fields = tuple([getattr(self, name) for name in self.__match_args__])
        return type(self), fields, (None, {"span": self.span, "outer_span": self.outer_span})

    def place(self, start: int, end: int) -> None:
        self.span = self.outer_span = start, end

    @property
    def operands(self) -> Iterator[Instruction]:
        for name in self.__match_args__:
            held = getattr(self, name)
            if type(held) is list:
                yield from (each for each in held if isinstance(each, Instruction))
            elif isinstance(held, Instruction):
                yield held

    @property
    def descendants(self) -> list[Instruction]:
        """Itself, then all that is inside it."""
        return self.file.instructions[self.number : self.number + (self.done - self.order + 1) // 2]

    @property
    def ancestors(self) -> Iterator[Instruction]:
        node = self
        while node.parent is not node:
            yield (node := node.parent)

    def holds(self, inner: Instruction) -> bool:
        return self.order <= inner.order <= self.done and self.file is inner.file

    @property
    def statement(self) -> Instruction:
        """An `elif` is a statement of its own."""
        node = self
        while type(node.parent) is not Block and type(node) is not If:
            node = node.parent
        return node

    @property
    def function(self) -> Function | None:
        return next((each for each in self.ancestors if type(each) is Function), None)

    @property
    def usage(self) -> Usage:
        return self.file.usage_of(self)

    @property
    def is_bracketed(self) -> bool:
        return self.span != self.outer_span


# Values


@dataclass(eq=False, repr=False, slots=True)
class Const(Instruction):
    """A number, a string as it is written between its quotes, bytes, True, False, None or `...`."""

    value: Any


@dataclass(eq=False, repr=False, slots=True)
class Format(Instruction):
    parts: list[str | Instruction]
    quotes: str
    shows_source: bool  # as `f"{x=}"` does
    is_plain: bool  # no field has a conversion or a format of its own


@dataclass(eq=False, repr=False, slots=True)
class Name(Instruction):
    name: str

    @property
    def binding(self) -> Binding:
        """Of one that is stored."""
        return self.file.bindings[self]


@dataclass(eq=False, repr=False, slots=True)
class Attribute(Instruction):
    value: Instruction
    name: str

    @property
    def name_span(self) -> tuple[int, int]:
        return self.span[1] - len(self.name), self.span[1]


@dataclass(eq=False, repr=False, slots=True)
class Slice(Instruction):
    lower: Instruction | None
    upper: Instruction | None
    step: Instruction | None


@dataclass(eq=False, repr=False, slots=True)
class Index(Instruction):
    items: list[Instruction]


@dataclass(eq=False, repr=False, slots=True)
class Subscript(Instruction):
    value: Instruction
    index: Index

    @property
    def key(self) -> Instruction | None:
        """None for a slice or several indices."""
        first, *more = self.index.items
        return None if more or type(first) is Slice else first


@dataclass(eq=False, repr=False, slots=True)
class Argument(Instruction):
    value: Instruction
    keyword: str
    star: str


@dataclass(eq=False, repr=False, slots=True)
class Call(Instruction):
    func: Instruction
    args: list[Argument]

    @property
    def positional(self) -> list[Instruction]:
        """The arguments whose position is known."""
        return [each.value for each in takewhile(lambda each: not (each.keyword or each.star), self.args)]

    @property
    def keywords(self) -> dict[str, Instruction]:
        """With `*` and `**` for the arguments that are spread."""
        return {each.keyword or each.star: each.value for each in self.args if each.keyword or each.star}


@dataclass(eq=False, repr=False, slots=True)
class Unary(Instruction):
    operator: str  # as it is written; `await` is one
    operand: Instruction


@dataclass(eq=False, repr=False, slots=True)
class Binary(Instruction):
    operator: str
    left: Instruction
    right: Instruction


@dataclass(eq=False, repr=False, slots=True)
class Compare(Instruction):
    """`a < b < c` is `a ? (b ? c)`, with an empty operator."""

    operator: str
    left: Instruction
    right: Instruction


@dataclass(eq=False, repr=False, slots=True)
class Logic(Instruction):
    operator: str  # `and` or `or`
    left: Instruction
    right: Instruction


@dataclass(eq=False, repr=False, slots=True)
class Choice(Instruction):
    test: Instruction
    body: Instruction
    orelse: Instruction


@dataclass(eq=False, repr=False, slots=True)
class Spread(Instruction):
    value: Instruction


@dataclass(eq=False, repr=False, slots=True)
class Collection(Instruction):
    kind: str  # `list`, `tuple` or `set`
    elements: list[Instruction]


@dataclass(eq=False, repr=False, slots=True)
class Entry(Instruction):
    key: Instruction | None  # None for `**value`
    value: Instruction


@dataclass(eq=False, repr=False, slots=True)
class Dict(Instruction):
    entries: list[Entry]


@dataclass(eq=False, repr=False, slots=True)
class Clause(Instruction):
    target: Instruction
    source: Instruction
    tests: list[Instruction]


@dataclass(eq=False, repr=False, slots=True)
class Comprehension(Instruction):
    kind: str  # `list`, `set`, `dict` or `generator`
    key: Instruction | None
    value: Instruction
    clauses: list[Clause]


@dataclass(eq=False, repr=False, slots=True)
class Walrus(Instruction):
    target: Instruction
    value: Instruction


@dataclass(eq=False, repr=False, slots=True)
class Yield(Instruction):
    value: Instruction | None
    delegates: bool


@dataclass(eq=False, repr=False, slots=True)
class Pattern(Instruction):
    """The test of a `case`, since a `match` becomes a chain of `If`s. The first one has the subject."""

    subject: Instruction | None
    values: list[Instruction]
    captures: list[Name]


@dataclass(eq=False, repr=False, slots=True)
class Parameter(Instruction):
    target: Name
    kind: str  # `positional`, `keyword`, `*` or `**`
    annotation: Instruction | None
    default: Instruction | None

    @property
    def name(self) -> str:
        return self.target.name


class Routine(Instruction):
    """A function or a lambda."""

    __slots__ = ()
    signature: list[Parameter]
    body: Instruction

    @property
    def parameters(self) -> list[Parameter]:
        """Without `*args` and `**kwargs`."""
        return [each for each in self.signature if each.kind[0] != "*"]


@dataclass(eq=False, repr=False, slots=True)
class Lambda(Routine):
    signature: list[Parameter]
    body: Instruction


# Statements


@dataclass(eq=False, repr=False, slots=True)
class Block(Instruction):
    statements: list[Instruction]


@dataclass(eq=False, repr=False, slots=True)
class Function(Routine):
    target: Name
    signature: list[Parameter]
    body: Block
    decorators: list[Instruction]
    returns: Instruction | None
    is_async: bool

    @property
    def name(self) -> str:
        return self.target.name

    @property
    def owner(self) -> Class | None:
        """The class of which this is a method."""
        return self.scope.node if type(self.scope.node) is Class else None


@dataclass(eq=False, repr=False, slots=True)
class Class(Instruction):
    target: Name
    body: Block
    bases: list[Instruction]
    keywords: list[Argument]
    decorators: list[Instruction]

    @property
    def name(self) -> str:
        return self.target.name


@dataclass(eq=False, repr=False, slots=True)
class Assign(Instruction):
    targets: list[Instruction]
    annotation: Instruction | None
    value: Instruction | None  # None where it only declares a type


@dataclass(eq=False, repr=False, slots=True)
class Update(Instruction):
    """`target += value` has the operator `+`."""

    operator: str
    target: Instruction
    value: Instruction


@dataclass(eq=False, repr=False, slots=True)
class Discard(Instruction):
    """An expression as a statement. `pass` and docstrings discard a `Const`."""

    value: Instruction


@dataclass(eq=False, repr=False, slots=True)
class Delete(Instruction):
    target: Instruction


@dataclass(eq=False, repr=False, slots=True)
class Declare(Instruction):
    kind: str  # `global` or `nonlocal`
    names: list[str]


class Imported(NamedTuple):
    """One name that an import binds. `member` is None for `import module`, and `*` for a star."""

    module: str
    level: int
    member: str | None
    alias: str | None

    @property
    def name(self) -> str:
        return self.alias or self.member or self.module.partition(".")[0]

    @property
    def meaning(self) -> str:
        """The dotted name that `name` stands for."""
        if self.member:
            return f"{'.' * self.level}{self.module}.{self.member}"
        return self.module if self.alias else self.name


@dataclass(eq=False, repr=False, slots=True)
class Import(Instruction):
    names: list[Imported]


@dataclass(eq=False, repr=False, slots=True)
class Return(Instruction):
    value: Instruction | None


@dataclass(eq=False, repr=False, slots=True)
class Raise(Instruction):
    error: Instruction | None
    cause: Instruction | None


@dataclass(eq=False, repr=False, slots=True)
class Assert(Instruction):
    test: Instruction
    message: Instruction | None


@dataclass(eq=False, repr=False, slots=True)
class Jump(Instruction):
    kind: str  # `break` or `continue`


# Regions


@dataclass(eq=False, repr=False, slots=True)
class If(Instruction):
    test: Instruction
    body: Block
    orelse: If | Block | None


@dataclass(eq=False, repr=False, slots=True)
class For(Instruction):
    target: Instruction
    source: Instruction
    body: Block
    orelse: Block | None


@dataclass(eq=False, repr=False, slots=True)
class While(Instruction):
    test: Instruction
    body: Block
    orelse: Block | None


@dataclass(eq=False, repr=False, slots=True)
class Enter(Instruction):
    manager: Instruction
    target: Instruction | None


@dataclass(eq=False, repr=False, slots=True)
class With(Instruction):
    items: list[Enter]
    body: Block


@dataclass(eq=False, repr=False, slots=True)
class Handler(Instruction):
    caught: Instruction | None
    target: Instruction | None
    body: Block


@dataclass(eq=False, repr=False, slots=True)
class Try(Instruction):
    body: Block
    handlers: list[Handler]
    orelse: Block | None
    finalbody: Block | None
