"""What a run carries along: fixed services, the program's state, and the mode that blocks and callers set."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, NamedTuple, TypeVar

from torchdevlint import ir
from torchdevlint.analysis.core.definitions import ClassValue, Function
from torchdevlint.analysis.core.frames import Frame
from torchdevlint.analysis.core.models import Hooks, model_of
from torchdevlint.analysis.core.scopes import ModuleScope
from torchdevlint.analysis.core.state import State
from torchdevlint.domain import signs
from torchdevlint.domain.conditions import Condition
from torchdevlint.domain.devices import Device, Origin, ProgramPoint, Why, unknown
from torchdevlint.domain.events import HostResult, Retention, Trace
from torchdevlint.domain.facts import Doubt, FileFacts
from torchdevlint.domain.history import Loop
from torchdevlint.domain.observations import Observations
from torchdevlint.domain.replicas import Replica
from torchdevlint.domain.sites import Activation, Checked, Event, Site
from torchdevlint.domain.summaries import Outline, Summary
from torchdevlint.domain.tensors import Move
from torchdevlint.domain.values import Argument, Call, Cells, Const, Opaque, Slot, Value

_E = TypeVar("_E", bound=Event)
_COMPOUND = frozenset({ir.If, ir.For, ir.While, ir.With, ir.Try, ir.Function, ir.Class})
_MOST_REMEMBERED_VARIABLES = 200


class Mode(NamedTuple):
    grad: bool | None = True
    default_device: Device | None = None
    errors_expected: bool = False
    is_one_of_several: bool = False  # the object in hand is one side of an `Either`
    # A library will run this code later: under a trace, as a replica, or in a worker that lists its uses of a GPU.
    trace: Trace | None = None
    replica: Replica | None = None
    gpu_uses: list[Site] | None = None

    @property
    def is_preview(self) -> bool:
        return self.trace is not None or self.replica is not None or self.gpu_uses is not None


class Services:
    """Shared by all the contexts of one file's analysis."""

    def __init__(
        self, checked: Checked, hooks: Hooks[Context], observations: Observations | None, *, is_imported: bool = False
    ) -> None:
        self.main = None if is_imported else checked.file  # the one file whose top level is run from start to end
        self.checked, self.hooks, self.observations = checked, hooks, observations
        self.scopes = {checked.file.path: ModuleScope(checked.file)}
        self.facts = FileFacts(checked.file)
        self.clock = count(1)
        self.lengths: dict[Value, Value] = {}  # one for each list, so that two tests of it agree
        self.guesses: set[Condition] = set()  # each says that a registry gives the one entry that is read
        self.relied_on: dict[ir.File, int] = {}  # how much of what each file's summaries rest on has been passed on


class GaveUpError(Exception):
    """A trial would have to follow a long call, and so its callers will have to follow it too."""


class Trial:
    """What a function, and all that it calls, has read and done while it is tried for its summary."""

    def __init__(self) -> None:
        self.traits = 0
        self.attributes: set[str] | None = set()
        self.variables: set[tuple[str, str]] = set()


class Context:
    def __init__(
        self, services: Services, facts: FileFacts, frame: Frame, mode: Mode, trial: Trial | None = None
    ) -> None:
        self.services, self.checked, self.hooks = services, services.checked, services.hooks
        self.frame, self.mode, self.observations = frame, mode, services.observations
        self.state, self.facts, self.trial = State(), facts, trial
        self.events = self.facts.events
        self.loop: Loop | None = None
        self.tests: list[Site] = []  # those that lead to this point
        self.waiting: list[Function | ClassValue] = []  # definitions that are yet to be run on their own
        self.dropped_moves: dict[Value | Origin, Move] = {}
        self.filled: dict[Origin, HostResult] = {}
        self.working_devices: dict[Activation, Device] = {}  # where each function has last put something
        self.sequence_results: dict[object, Value] | None = None  # while a `Sequential` is being called
        self.start_entry()

    def start_entry(self, step: Loop | None = None) -> None:
        """Begin a run that has no caller. `step` stands for the many calls of its function."""
        self.alive, self.step = True, step
        self.process: Cells = {}
        self.retentions: list[Retention] = []
        self.results: dict[object, Outline] = {}  # of the calls that were followed, by their inputs
        self.changing: set[object] = set()  # the call sites, as in `spent`, that have changed their inputs
        self.steps = 0  # statements
        self.spent = Counter[object]()  # the steps under each call site, for each kind of input
        self.effects = 0  # counts back-propagation, kept graphs and writes to outer variables

    def detached(self, frame: Frame) -> Context:
        """For code that really ran earlier, such as an import: its writes are permanent and its events dropped."""
        mode = Mode(None, self.default_device, self.mode.errors_expected)
        return Context(self.services, FileFacts(self.checked.file), frame, mode)

    @contextmanager
    def under(self, **changes: Any) -> Iterator[None]:
        """Change the mode for a block, which also takes back what is done to it inside."""
        outer, self.mode = self.mode, self.mode._replace(**changes)
        yield
        self.mode = outer

    def site(self, node: ir.Instruction) -> Site:
        return tuple.__new__(Site, (node, self.frame.activation))  # spares a Python call for each operand

    def evaluate(self, node: ir.Instruction) -> Value:
        evaluator = self.hooks.evaluators.get(type(node))
        return evaluator(self, node) if evaluator else Opaque()

    def argument(self, node: ir.Instruction) -> Argument:
        return tuple.__new__(Argument, (self.evaluate(node), self.site(node)))

    def execute(self, statements: Iterable[ir.Instruction]) -> None:
        frame = self.frame
        for statement in statements:
            if not self.alive:
                return
            if type(statement) is ir.Discard and type(statement.value) is ir.Const:
                continue
            if type(statement) not in _COMPOUND:
                frame.statement = statement
                self.steps += 1
            self.hooks.runners[type(statement)](self, statement)

    def invoke(self, callee: Value, call: Call) -> Value:
        return model_of(callee).call(self, callee, call)

    def bind(self, name: str, value: Value) -> None:
        scope = self.frame.scope
        cells = self.frame.outer_names.get(name, scope.cells)
        if type(scope) is ModuleScope:
            if name in cells:
                scope.rebound.add(name)
            if type(value) is Const and scope.file is self.services.main and signs.overrides_globals(scope.file.usage):
                self.facts.option_defaults[name] = value
                value = Opaque(name)
        if type(value) is Opaque and not value.name:
            value.name = name
        self.state.write(cells, name, value)

    def emit(self, event: _E) -> _E:
        self.events.append(event)
        return event

    def point(self) -> ProgramPoint | None:
        cells = self.frame.scope.cells
        is_small = len(cells) <= _MOST_REMEMBERED_VARIABLES
        return ProgramPoint(self.state.path, self.loop, dict(cells)) if is_small else None

    def note_callee(self, summary: Summary) -> None:
        if trial := self.trial:
            trial.traits |= summary.traits if summary.steps is not None else 0
            trial.variables |= summary.variables
            if trial.attributes is not None:
                trial.attributes |= summary.attributes or set()

    def note_limit(self, site: Site) -> None:
        self.facts.doubts.append(Doubt(site, site, unknown(Why.LIMIT)))
        if in_file := [each for each in site.chain() if each.is_checked]:
            self.checked.calls.unfollowed.setdefault(in_file[-1].activation.function, in_file[-1])

    def tick(self) -> int:
        return next(self.services.clock)

    @property
    def default_device(self) -> Device | None:
        """Where new tensors go, if a block or the process has been told anything but the CPU."""
        return self.mode.default_device or (unknown(Why.DEFAULT_DEVICE) if Slot.PLACE in self.process else None)

    @property
    def repetition(self) -> Loop | None:
        return self.loop or self.step
