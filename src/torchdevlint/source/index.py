"""What a piece of code reads, calls, stores and declares, taken from `ast`. Comments and docstrings leave no trace.

A *path* is a dotted name. A subscript in it is `[]`, a call without arguments is `()`, and any other start is empty:
`self.layers[].to`, `super().forward`, `.cpu`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

RETURNED = "return"


class CallUse(NamedTuple):
    path: str
    keywords: tuple[str, ...]  # with `**` for those that are spread
    label: str  # a string among the first two arguments, as in `setattr(self, "label", ...)`
    outermost: str  # the path of the outermost call around it
    is_bare: bool  # it has no arguments


class Transfer(NamedTuple):
    """A value goes into a variable, an attribute or the function's result."""

    target: str
    source: str
    is_call: bool
    in_container: bool


class Import(NamedTuple):
    """One name that an import binds. `member` is None for `import module`, and `*` for a star."""

    module: str
    level: int
    member: str | None
    alias: str | None


class Index:
    """`aliases` maps each name that the file imports to what it stands for, and is shared by all of its indexes."""

    def __init__(self, aliases: dict[str, str]) -> None:
        self.aliases = aliases
        self.reads: dict[str, None] = {}
        self.calls: list[CallUse] = []
        self.stores: dict[str, None] = {}
        self.extended: set[str] = set()  # the targets of `+=` and its kin
        self.transfers: list[Transfer] = []
        self.strings: set[str] = set()
        self.annotations: dict[str, None] = {}
        self.outer_names: set[str] = set()  # declared `global` or `nonlocal`
        self.defined: list[str] = []  # functions and classes
        self.imports: list[Import] = []
        self.size = self.returns = self.loops = 0
        # Of the function or class that the code is, if it is one.
        self.name = ""
        self.parameters: tuple[str, ...] = ()
        self.decorators: tuple[str, ...] = ()
        self.result_types: tuple[str, ...] = ()
        self.bases: tuple[str, ...] = ()
        self.has_metaclass = False
        self.last_call = ""  # the path of the call with whose result the function ends
        self.body_strings: set[str] = self.strings  # without those of the default arguments
        self.default_variables: frozenset[str] = frozenset()  # those that its default arguments read
        # A part of it is in newer syntax than the running Python reads.
        self.has_gaps = False

    def include(self, parts: Iterable[Index]) -> Index:
        for part in parts:
            self.reads |= part.reads
            self.calls += part.calls
            self.stores |= part.stores
            self.extended |= part.extended
            self.strings |= part.strings
            self.annotations |= part.annotations
            self.outer_names |= part.outer_names
            self.defined += part.defined
            self.imports += part.imports
            self.size += part.size
            self.has_gaps |= part.has_gaps
        return self

    def resolve(self, path: str) -> str:
        """The path with its first name replaced by what was imported under it."""
        first, dot, rest = path.partition(".")
        return self.aliases[first] + dot + rest if first in self.aliases else path

    @cached_property
    def definitions(self) -> Counter[str]:
        return Counter(self.defined)

    @cached_property
    def callees(self) -> frozenset[str]:
        return frozenset(self.resolve(call.path) for call in self.calls)

    @cached_property
    def called(self) -> frozenset[str]:
        """The last name of each function and method that it calls."""
        return frozenset(path.rpartition(".")[2] for path in self.callees)

    @cached_property
    def keywords(self) -> frozenset[str]:
        return frozenset(keyword for call in self.calls for keyword in call.keywords)

    @cached_property
    def paths(self) -> frozenset[str]:
        """All that it reads, calls or stores, resolved."""
        return self.callees.union(map(self.resolve, (*self.reads, *self.stores)))

    @cached_property
    def words(self) -> frozenset[str]:
        """Each name in its paths, keywords, parameters and imports."""
        imported = (f"{each.module}.{each.member or ''}" for each in self.imports)
        return self.keywords.union(self.parameters, *map(names_in, (*self.paths, *imported)))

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

    def uses(self, words: Iterable[str]) -> bool:
        return not self.words.isdisjoint(words)

    def calls_any(self, names: Iterable[str]) -> bool:
        return not self.called.isdisjoint(names)


@lru_cache(maxsize=1 << 14)
def names_in(path: str) -> tuple[str, ...]:
    return tuple(path.replace("[]", "").replace("()", "").split("."))
