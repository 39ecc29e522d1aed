"""The changes that a rule can ask for."""

from __future__ import annotations

from typing import NamedTuple

from torchdevlint.domain.sites import Site


class AddKeyword(NamedTuple):
    """`f(a)` -> `f(a, name=value)`. In `value`, `torch` is spelled as the file imports it."""

    call: Site
    name: str
    value: str


class AddFirstArgument(NamedTuple):
    call: Site
    value: str


class DropArgument(NamedTuple):
    """Remove the argument whose value is at `value` from `call`."""

    call: Site
    value: Site


class Append(NamedTuple):
    """`a + b` -> `(a + b).suffix`"""

    expression: Site
    suffix: str


class Replace(NamedTuple):
    target: Site
    text: str


class ReplaceCallee(NamedTuple):
    call: Site
    text: str


class ReplaceMethodCall(NamedTuple):
    """`x.old(...)` -> `x` followed by `suffix`, which may be empty."""

    call: Site
    suffix: str


class Rename(NamedTuple):
    """Put one of torch's names, given in full, in the place of another."""

    target: Site
    name: str


class WrapInCall(NamedTuple):
    """`[a, b]` -> `nn.ModuleList([a, b])`, for one of torch's names given in full."""

    expression: Site
    name: str


class AssignBack(NamedTuple):
    """`x.to(d)` -> `x = x.to(d)`"""

    call: Site


class MoveInside(NamedTuple):
    """`Parameter(t).to(d)` -> `Parameter(t.to(d))`"""

    call: Site


class RegisterBuffer(NamedTuple):
    """`self.x = t` -> `self.register_buffer("x", t, persistent=False)`"""

    statement: Site
    target: Site


class Hoist(NamedTuple):
    """Put a statement before an earlier one of the same block."""

    statement: Site
    before: Site


Change = (
    AddKeyword
    | AddFirstArgument
    | DropArgument
    | Append
    | Replace
    | ReplaceCallee
    | ReplaceMethodCall
    | Rename
    | WrapInCall
    | AssignBack
    | MoveInside
    | RegisterBuffer
    | Hoist
)


class Remedy(NamedTuple):
    title: str
    safe: bool
    changes: tuple[Change, ...]


def remedy(title: str, *changes: Change, safe: bool = False) -> Remedy:
    return Remedy(title, safe, changes)
