"""One running function, and the ways out of it and of its loops."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from torchdevlint import ir
from torchdevlint.analysis.core.definitions import Function
from torchdevlint.analysis.core.scopes import Scope
from torchdevlint.analysis.core.state import Changes, Path
from torchdevlint.domain.conditions import Condition
from torchdevlint.domain.sites import Activation, Checked, Role
from torchdevlint.domain.values import Call, Cells, Value

_UNSEEN = ir.Usage({})


class Outcome(NamedTuple):
    """One way to leave a branch, loop or call."""

    condition: Condition
    changes: Changes
    value: Value | None


class Jumps(NamedTuple):
    """Where one loop's `break`s and `continue`s collect."""

    mark: int
    path: Path
    breaks: list[Outcome]
    continues: list[Outcome]
    folded: dict[str, dict[int, object]]  # for each kind of jump, the writes that its last outcome has taken in


class Frame:
    function: Function | None = None
    receiver: Value | None = None
    parameters: tuple[str, ...] = ()
    caller: Frame | None = None
    call: Call | None = None
    # The length of the state's log, and the path, at the start.
    mark = 0
    path: Path = None
    result: Value | None = None
    captured = False  # a definition made here may outlive the call
    # Where the run stands.
    nesting = 0
    testing = 0
    statement: ir.Instruction | None = None
    discarded: ir.Instruction | None = None  # the expression whose value the statement drops
    iterating: ir.Instruction | None = None
    loop_variables: frozenset[str] = frozenset()
    cleanups: tuple[Callable[[], object], ...] = ()  # what the open `with` blocks do on a `return`
    on_yield: Callable[[Value], None] | None = None  # runs the block that a context manager was opened for

    def __init__(self, scope: Scope, activation: Activation) -> None:
        self.scope, self.activation = scope, activation
        self.exits: list[Outcome] = []
        self.yields: list[Value] = []
        self.outer_names: dict[str, Cells] = {}
        self.jumps: list[Jumps] = []
        self.given: dict[str, Value] = {}  # the unknown arguments of a run that has no caller
        self.stored_on_self: Cells = {}  # on any path

    def chain(self) -> Iterator[Frame]:
        """This one, then its callers."""
        frame: Frame | None = self
        while frame:
            yield frame
            frame = frame.caller


def outer_frame(checked: Checked, scope: Scope, role: Role = Role.SCRIPT, name: str = "") -> Frame:
    """For code outside any function."""
    usage = checked.file.usage if scope.file is checked.file else _UNSEEN
    return Frame(scope, Activation(checked, name, role, None, usage))
