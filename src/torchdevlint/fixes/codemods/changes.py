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
    """In `text`, torch's names are given in full."""

    target: Site
    text: str


class ReplaceAttribute(NamedTuple):
    """`a.old` -> `a.name`"""

    attribute: Site
    name: str


class ReplaceCallee(NamedTuple):
    call: Site
    text: str


class ReplaceMethodCall(NamedTuple):
    """`x.old(...)` -> `x` followed by `suffix`, which may be empty."""

    call: Site
    suffix: str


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


class InsertBefore(NamedTuple):
    """Put a line before a statement that opens its own."""

    statement: Site
    code: str


class Surround(NamedTuple):
    """`a` -> `before a after`. With `inside`, the expression's own parentheses stay outside."""

    expression: Site
    before: str
    after: str = ""
    inside: bool = False


class KeepOnly(NamedTuple):
    """`f"cuda:{i}"` -> `before i after`, where `i` is the part."""

    whole: Site
    part: Site
    before: str = ""
    after: str = ""


class MethodToFunction(NamedTuple):
    """`x.method(a)` -> `name(x, a)`"""

    call: Site
    name: str


class DropStatement(NamedTuple):
    statement: Site
    leaves_block_empty: bool


class Unwrap(NamedTuple):
    """Put one block of an `if` in the place of the whole statement."""

    statement: Site
    block: Site


class PutUnder(NamedTuple):
    """Run a statement only if the test holds."""

    statement: Site
    test: str


Change = (
    Surround
    | KeepOnly
    | MethodToFunction
    | DropStatement
    | Unwrap
    | PutUnder
    | AddKeyword
    | AddFirstArgument
    | DropArgument
    | Append
    | Replace
    | ReplaceAttribute
    | ReplaceCallee
    | ReplaceMethodCall
    | WrapInCall
    | AssignBack
    | MoveInside
    | RegisterBuffer
    | Hoist
    | InsertBefore
)


class Remedy(NamedTuple):
    title: str
    safe: bool
    changes: tuple[Change, ...]


def remedy(title: str, *changes: Change, safe: bool = False) -> Remedy:
    return Remedy(title, safe, changes)
