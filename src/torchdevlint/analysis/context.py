"""Everything that one run of the analysis carries along."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import libcst as cst

from torchdevlint.analysis.signs import Signs
from torchdevlint.analysis.state import Changes, Path, State
from torchdevlint.domain.conditions import Condition
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Device, Moment
from torchdevlint.domain.events import Event, LateMove, Move, Retention, Trace
from torchdevlint.domain.sites import Activation, Checked, Role, Site
from torchdevlint.domain.values import Call, Cells, Loop, Value
from torchdevlint.findings import UnreadableSourceError
from torchdevlint.semantics.cuda import DEFAULT_DEVICE_SETTERS
from torchdevlint.source.outline import Fragment, SourceFile
from torchdevlint.source.project import Project

if TYPE_CHECKING:
    from torchdevlint.analysis.definitions import ClassValue, Function
    from torchdevlint.analysis.replicas import Replica
    from torchdevlint.analysis.skims import Trait

_E = TypeVar("_E", bound=Event)
_DETACHED_FUEL = 300
_MOST_REMEMBERED_VARIABLES = 200


class Scope:
    """The variables of one function run, or of a module when there is no parent."""

    __slots__ = ("cells", "file", "parent", "stars", "tried")

    def __init__(self, file: SourceFile, parent: Scope | None = None) -> None:
        self.file, self.parent = file, parent
        self.cells: Cells = {}
        self.stars: list[Value] = []
        self.tried: set[str] = set()


class Outcome(NamedTuple):
    """One way to leave a branch, loop or call."""

    condition: Condition
    changes: Changes
    value: Value | None


class Frame:
    def __init__(self, scope: Scope, activation: Activation, fragment: Fragment) -> None:
        self.scope, self.activation, self.fragment = scope, activation, fragment
        self.function: Function | None = None
        self.receiver: Value | None = None
        self.parameters: tuple[str, ...] = ()
        self.mark = 0
        self.path: Path = None
        self.nesting = 0
        self.exits: list[Outcome] = []
        self.result: Value | None = None
        self.yields: list[Value] = []
        self.outer_names: dict[str, Cells] = {}
        self.loop_variables: frozenset[str] = frozenset()
        self.jumps: list[Jumps] = []
        self.statement: cst.CSTNode | None = None
        self.block: object = None
        self.captured = False
        self.read_names: set[str] = set()


class Jumps(NamedTuple):
    """Where one loop's `break`s and `continue`s collect."""

    mark: int
    path: Path
    breaks: list[Outcome]
    continues: list[Outcome]


class Survey:
    """What has been seen anywhere in the file, for the verdicts that must wait until the end."""

    def __init__(self) -> None:
        self.fallbacks: list[Site] = []
        self.gpu_only = False
        self.moves_model_to_cuda = False
        self.backends: list[tuple[Site, object]] = []
        self.option_defaults: dict[str, Value] = {}
        self.callers: dict[str, list[tuple[bool, str]]] = {}
        self.saved_in_loop: set[tuple[Activation, str]] = set()
        self.imports: list[Value] = []
        self.guarded_spellings: set[cst.CSTNode] = set()
        self.frozen = False
        self.late_moves: list[LateMove] = []
        self.traced: set[cst.CSTNode] = set()
        self.rebound: set[str] = set()

    def note_fallback(self, site: Site) -> None:
        """The checked file chooses between a GPU and the CPU here."""
        if site.is_checked:
            self.fallbacks.append(site)


class Context:
    def __init__(self, checked: Checked, project: Project) -> None:
        self.checked, self.project, self.text = checked, project, checked.file.text
        self.state, self.survey, self.signs = State(), Survey(), Signs(self.text)
        self.events: list[Event] = []
        self.unreadable: list[UnreadableSourceError] = []
        self.scopes = {checked.file.path: Scope(checked.file)}
        script = Activation(checked, "", Role.SCRIPT, None)
        self.frame = Frame(self.scopes[checked.file.path], script, Fragment(checked.file, 0, 0))
        self.alive = True
        # Statements that may still be run inside calls; it counts steps so that results never depend on time.
        self.fuel = 0
        self.clock = 0
        self.process: Cells = {}
        self.loop: Loop | None = None
        self.step: Loop | None = None  # the calls of the function that the analysis started from
        self.grad: bool | None = True
        self.tolerant = 0
        self.tests: list[cst.CSTNode] = []
        self.discarded: cst.CSTNode | None = None
        self.iterating: cst.CSTNode | None = None
        self.open_calls: list[Call] = []
        self.testing = 0
        self.reading_either = 0
        redirected = self.signs.mention(*DEFAULT_DEVICE_SETTERS)
        self.default_device: Device | None = UNKNOWN_DEVICE if redirected else None
        self.dropped_moves: dict[Value, Move] = {}
        self.trace: Trace | None = None
        self.replica: Replica | None = None
        self.gpu_uses: list[Site] | None = None
        self.retentions: list[Retention] = []
        self.waiting: list[Function | ClassValue] = []
        self.inlined: dict[object, int] = {}
        self.traits: dict[tuple[Function, int], Trait] = {}
        self.digests: dict[object, tuple[int, Value]] = {}

    def site(self, node: cst.CSTNode) -> Site:
        frame = self.frame
        return tuple.__new__(Site, (node, frame.fragment, frame.activation))  # spares a Python call for each operand

    def emit(self, event: _E) -> _E:
        self.events.append(event)
        return event

    def moment(self) -> Moment | None:
        cells = self.frame.scope.cells
        return Moment(self.state.path, self.loop, dict(cells)) if len(cells) <= _MOST_REMEMBERED_VARIABLES else None

    def tick(self) -> int:
        self.clock += 1
        return self.clock

    @property
    def repetition(self) -> Loop | None:
        return self.loop or self.step

    @property
    def follows_every_call(self) -> bool:
        return self.trace is not None or self.replica is not None or self.gpu_uses is not None

    @contextmanager
    def detached(self, frame: Frame) -> Iterator[None]:
        """Run code that really ran earlier, such as an import: its writes are permanent and its events dropped."""
        names = ("frame", "state", "survey", "events", "alive", "fuel", "process", "loop", "grad", "tests", "waiting")
        modes = ("trace", "replica", "gpu_uses", "step")
        saved = {name: getattr(self, name) for name in (*names, *modes)}
        self.frame, self.state, self.survey, self.events, self.alive = frame, State(), Survey(), [], True
        self.fuel, self.process, self.loop, self.grad, self.tests, self.waiting = _DETACHED_FUEL, {}, None, None, [], []
        self.trace = self.replica = self.gpu_uses = self.step = None
        try:
            yield
        finally:
            self.__dict__.update(saved)


Handler = Callable[[Context, Call], Value]
HANDLERS: dict[str, Handler] = {}


def handles(*names: str) -> Callable[[Handler], Handler]:
    """Register the model of a library function under its dotted names."""

    def register(handler: Handler) -> Handler:
        HANDLERS.update(dict.fromkeys(names, handler))
        return handler

    return register
