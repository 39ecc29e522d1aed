"""What a function did when it was tried on unknown arguments. Plain data, so that one trial serves a whole project."""

from __future__ import annotations

from typing import Any, NamedTuple


class Trait:
    """Plain bits, since `enum.Flag` is slow."""

    GIVES = 1  # it hands its caller something that it has placed, or made on the CPU
    ACTS = 2  # it moves, keeps or changes its inputs, or brings them together with something that it placed
    NEEDS_MACHINE = 4  # it starts CUDA or touches a file, so what came before it and what guards it matter
    MAKES_HOST_DATA = 8
    GIVES_OBJECTS = 16  # or functions or classes, with no device in them
    BUILDS_LAYERS = 32
    ALL = 63


class History:
    """What a result's autograd graph came from, as bits."""

    INPUTS = 1
    LAYER = 2
    UNKNOWN_CALL = 4
    LOSS = 8


class Outline(NamedTuple):
    """A result without its identity. `source` is the parameter beside which it lives, a constant or a known device."""

    kind: str = "unknown"
    source: Any = None
    name: str = ""
    members: tuple[tuple[Any, Outline], ...] = ()  # each with its key
    is_exact: bool = False  # of a container; of an unknown value, that it is array-like
    ndim: int | None = None
    history: int = 0

    @property
    def is_vague(self) -> bool:
        return (self.kind in ("unknown", "tensor") and not self.source) or any(
            each.is_vague for _, each in self.members
        )


class Summary(NamedTuple):
    """The default is that of a function which cannot be tried alone, and so is always followed."""

    traits: int = Trait.ALL
    result: Outline = Outline()
    attributes: frozenset[str] | None = None  # those that it or its callees name; None for any
    variables: frozenset[tuple[str, str]] = frozenset()  # the globals that they read, by path and name
    steps: int | None = None
