"""What a run carries along: fixed services, the program's state, and the mode that blocks and callers set."""

from __future__ import annotations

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
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.history import Loop
from torchdevlint.domain.observations import Observations
from torchdevlint.domain.replicas import Replica
from torchdevlint.domain.sites import Activation, Checked, Event, Site
from torchdevlint.domain.tensors import Move
from torchdevlint.domain.values import Argument, Call, Cells, Const, Opaque, Slot, Value

_E = TypeVar("_E", bound=Event)
_COMPOUND = frozenset({ir.If, ir.For, ir.While, ir.With, ir.Try, ir.Function, ir.Class})
_DETACHED_FUEL = 300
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

    def __init__(self, checked: Checked, hooks: Hooks[Context], observations: Observations | None) -> None:
        self.checked, self.hooks, self.observations = checked, hooks, observations
        self.scopes = {checked.file.path: ModuleScope(checked.file)}
        self.facts = FileFacts(checked.file)
        self.clock = count(1)
        self.traits: dict[object, int] = {}  # what the relevance test has found of each definition


class Context:
    def __init__(self, services: Services, facts: FileFacts, frame: Frame, mode: Mode, fuel: int = 0) -> None:
        self.services, self.checked, self.hooks = services, services.checked, services.hooks
        self.frame, self.mode, self.observations = frame, mode, services.observations
        self.state, self.facts = State(), facts
        self.events = self.facts.events
        self.loop: Loop | None = None
        self.tests: list[Site] = []  # those that lead to this point
        self.waiting: list[Function | ClassValue] = []  # definitions that are yet to be run on their own
        self.dropped_moves: dict[Value | Origin, Move] = {}
        self.filled: dict[Origin, HostResult] = {}
        self.working_devices: dict[Activation, Device] = {}  # where each function has last put something
        self.sequence_results: dict[object, Value] | None = None  # while a `Sequential` is being called
        self.start_entry(fuel)

    def start_entry(self, fuel: int, step: Loop | None = None) -> None:
        """Begin a run that has no caller. `step` stands for the many calls of its function."""
        self.alive, self.step = True, step
        # Statements that may still be run inside calls. It counts steps so that results never depend on time.
        self.fuel = fuel
        self.model_fuel = fuel  # what models may use, so that a large one leaves enough for the training loop
        self.process: Cells = {}
        self.retentions: list[Retention] = []
        # What the summaries of calls need to know of a run, beside the state's log.
        self.summaries: dict[Function, dict[object, object]] = {}
        self.outer_reads: list[tuple[Cells, str]] = []
        self.decisions: list[Condition] = []  # the branches that were decided by the conditions on the path
        self.effects = 0  # counts back-propagation, kept graphs and writes to outer variables

    def detached(self, frame: Frame) -> Context:
        """For code that really ran earlier, such as an import: its writes are permanent and its events dropped."""
        mode = Mode(None, self.default_device, self.mode.errors_expected)
        return Context(self.services, FileFacts(self.checked.file), frame, mode, _DETACHED_FUEL)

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
                if frame.activation.call:
                    self.fuel -= 1
            self.hooks.runners[type(statement)](self, statement)

    def invoke(self, callee: Value, call: Call) -> Value:
        return model_of(callee).call(self, callee, call)

    def bind(self, name: str, value: Value) -> None:
        scope = self.frame.scope
        cells = self.frame.outer_names.get(name, scope.cells)
        if type(scope) is ModuleScope:
            if name in cells:
                scope.rebound.add(name)
            if type(value) is Const and scope.file is self.checked.file and signs.overrides_globals(scope.file.usage):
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

    def may_repeat(self, node: ir.Instruction | None, around: Loop | None) -> bool:
        """Whether a loop's body may be run more than once. The two outer loops of the code under check always may."""
        if self.fuel > 0 or (self.frame.activation.call is None and not (around and around.parent)):
            return True
        if node := node or self.frame.statement:
            self.note_spent_budget(self.site(node))
        return False

    def note_spent_budget(self, site: Site) -> None:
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
