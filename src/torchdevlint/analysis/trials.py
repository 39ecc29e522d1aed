"""Try each function once for the whole project, on unknown arguments, and sum up what it did.

A trial sees its file as an importer does, whoever asks for it. So nothing but the project decides a summary.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from torchdevlint import ir
from torchdevlint.analysis import entry_points
from torchdevlint.analysis.calls import following, outlines
from torchdevlint.analysis.calls.inputs import Inputs, globals_of
from torchdevlint.analysis.core import contents, frames, joins
from torchdevlint.analysis.core.context import Context, GaveUpError, Services, Trial
from torchdevlint.analysis.core.definitions import ClassValue, Function
from torchdevlint.analysis.core.frames import Frame
from torchdevlint.analysis.core.scopes import Scope
from torchdevlint.analysis.core.state import State
from torchdevlint.analysis.libraries import module_trees
from torchdevlint.domain.devices import Device, Kind, leaves
from torchdevlint.domain.events import CudaUse, Load
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import CallFacts, Checked, Event
from torchdevlint.domain.summaries import Outline, Summary, Trait
from torchdevlint.domain.tensors import Move
from torchdevlint.domain.values import Opaque, Value

_Key = tuple[int, str, int]  # the class's number, and the function's file and number
_UNTRIED = Summary()
# The trials under way, each with whether it has met one that is further out. Those are followed instead.
_OPEN: dict[object, bool] = {}


def summary_of(context: Context, function: Function, cls: ClassValue | None) -> Summary:
    """`cls` is the class of the object whose method it is, which may be an heir of its owner."""
    home = cls or function.owner or function
    if home.scope.parent and (home is not function or function.node.usage.outer_names):
        return _UNTRIED
    key = (0 if home is function else home.node.number, function.file.path, function.node.number)
    summaries = context.checked.project.summaries_of(home.file, context.checked.declared)
    if key not in summaries.known:
        if not _may_start((home.file, key)):
            return _UNTRIED
        with context.checked.project.disk.recording(passes_on=False) as relied_on:
            summaries.known[key] = _tried((home.file, key), lambda: _bench(context, home.file).summary(home.node, key))
        summaries.relied_on.update(relied_on)
    if context.services.relied_on.get(home.file) != len(summaries.relied_on):
        context.services.relied_on[home.file] = len(summaries.relied_on)
        context.checked.project.disk.relied_on.update(summaries.relied_on)
    return summaries.known[key]  # type: ignore[no-any-return]


def _may_start(trial: object) -> bool:
    if trial not in _OPEN:
        return True
    names = list(_OPEN)
    _OPEN.update(dict.fromkeys(names[names.index(trial) :], True))
    return False


def _tried(trial: object, run: Callable[[], Summary]) -> Summary:
    _OPEN[trial] = False
    try:
        summary = run()
    finally:
        is_in_ring = _OPEN.pop(trial)
    return _UNTRIED if is_in_ring else summary


def _bench(context: Context, file: ir.File) -> _Bench:
    benches: dict[Any, Any] = context.checked.project.scratch
    if file not in benches:
        checked = Checked(file, context.checked.project, (), CallFacts(), context.checked.declared)
        benches[file] = _Bench(Services(checked, context.hooks, None, is_imported=True))
    return benches[file]  # type: ignore[no-any-return]


class _Bench:
    """One file's definitions, with an object of each class for its methods to be tried on."""

    def __init__(self, services: Services) -> None:
        self.services, self.file = services, services.checked.file
        self.scope = services.scopes[self.file.path]
        self.mode = entry_points.mode_of(services.checked)
        self.built: dict[ir.Instruction, tuple[entry_points.Built, Summary, set[int]]] = {}
        self.running: list[State] = []

    def summary(self, home: ir.Instruction, key: _Key) -> Summary:
        with self.running[-1].set_aside() if self.running else State().set_aside():
            if isinstance(home, ir.Function | ir.Lambda):
                scope = self._scope_around(home)
                return self._try(lambda context: entry_points.run_function(context, Function(home, scope, home.usage)))
            assert type(home) is ir.Class
            return self._try_method(home, key)

    def _scope_around(self, node: ir.Routine) -> Scope:
        """The variables of an enclosing function are unknown, and count among the inputs of a call."""
        if node.scope is self.file.scope:
            return self.scope
        scope = Scope(self.file, self.scope)
        free = (name for name in sorted(node.usage.variables) if node.scope.holder_of(name) is not self.file.scope)
        scope.cells.update((name, Opaque(name)) for name in free)
        return scope

    def _try_method(self, node: ir.Class, key: _Key) -> Summary:
        if node not in self.built and (not _may_start(node) or _tried(node, lambda: self._build(node)) is _UNTRIED):
            self.built.pop(node, None)
            return _UNTRIED
        built, of_constructor, tables = self.built[node]
        method = built.instance.cls.lineage.by_number.get(key[1:])
        if method is None or method.name == "__init__":
            return of_constructor if method else _UNTRIED
        summary = self._try(lambda context: entry_points.run_method(context, built, method), tables)
        # A constructor that places things may have put them elsewhere than the module.
        return summary._replace(traits=summary.traits | (of_constructor.traits & Trait.ACTS * built.instance.is_module))

    def _build(self, node: ir.Class) -> Summary:
        context = self._context()
        try:
            built = entry_points.build(context, ClassValue(node, self.scope))
        finally:
            self.running.pop()
        instance, held = built.instance, Inputs().add([built.instance])
        traits = _traits_of_run(context)
        if not instance.is_module:
            traits |= Trait.ACTS | built.gives
        else:
            traits = traits & ~Trait.ACTS | (Trait.ACTS if held.is_located or context.process else 0)
        if any(each.weighted or each.pending for each in contents.submodules(instance)):
            traits |= Trait.BUILDS_LAYERS
        summary = _summary(context, traits, Outline("constant"))
        self.built[node] = built, summary, held.tables
        return summary

    def _try(self, run: Callable[[Context], Frame], tables: set[int] | None = None) -> Summary:
        context = self._context()
        try:
            frame = run(context)
            traits = _traits_of_run(context) | self._traits_of_writes(context, frame, tables or set())
            given, result = {value: name for name, value in frame.given.items()}, frame.result or Opaque()
            return _summary(context, traits, _layer(context, result) or outlines.of(result, _parameter_of, given))
        except outlines.NeedsRunError:
            is_of_objects = Inputs().add([result]).traits == Trait.GIVES_OBJECTS
            return _summary(context, traits | (Trait.GIVES_OBJECTS if is_of_objects else Trait.GIVES), Outline())
        except GaveUpError:
            return _UNTRIED
        finally:
            self.running.pop().undo(0)

    def _context(self) -> Context:
        frame = frames.outer_frame(self.services.checked, self.scope)
        context = Context(self.services, FileFacts(self.file), frame, self.mode, Trial())
        self.running.append(context.state)
        return context

    def _traits_of_writes(self, context: Context, frame: Frame, tables: set[int]) -> int:
        writes = [each for each in context.state.changes(frame.mark).values() if each[0] is not context.state.facts]
        if not writes:
            return 0
        read = globals_of(context, _summary(context, 0, Outline()))
        older = Inputs().add([*(each for each in frame.given.values() if type(each) is Opaque), *read]).tables
        older.update(id(scope.cells) for scope in self.services.scopes.values())
        stored = [value for cells, _, value in writes if id(cells) in tables or id(cells) in older]
        return (Trait.ACTS if stored else 0) | Inputs().add(stored).traits


def _traits_of_run(context: Context) -> int:
    trial, traits = context.trial, Trait.NEEDS_MACHINE if context.process else 0
    assert trial is not None
    for event in context.events:
        traits |= _traits_of_event(event)
    traits |= Trait.ACTS if context.effects or context.working_devices else 0
    return traits | trial.traits & (Trait.ACTS | Trait.NEEDS_MACHINE | Trait.MAKES_HOST_DATA)


def _traits_of_event(event: Event) -> int:
    if isinstance(event, CudaUse | Load):
        return Trait.NEEDS_MACHINE
    follows = type(event) is Move and event.target.kind is Kind.FOLLOWS and not event.discarded
    return 0 if follows else Trait.ACTS


def _summary(context: Context, traits: int, result: Outline) -> Summary:
    trial = context.trial
    assert trial is not None
    attributes = None if trial.attributes is None else frozenset(trial.attributes)
    return Summary(traits, result, attributes, frozenset(trial.variables), context.steps)


def _layer(context: Context, result: Value) -> Outline | None:
    """New layers whose results are beside their inputs are all alike to the model that they go into."""
    made = [each for each in joins.options(result) if not joins.is_none(each)]
    layers = [
        each for each in made if joins.is_module(each) and each.site.activation.entry is not context.frame.activation
    ]
    held = Inputs().add(layers)
    if not layers or len(layers) < len(made) or held.has_unknowns or context.process:
        return None
    if any(following.traits_of(context, each, None) & Trait.GIVES for each in held.code if type(each) is ClassValue):
        return None
    parts = [part for each in layers for part in contents.submodules(each)]
    has_weights = module_trees.has_layers(context, parts)
    return Outline("layer", "host" if held.on_host and not held.off_host else None, is_exact=has_weights)


def _parameter_of(device: Device) -> str | None:
    """The one beside which it lives on every path. A device of the function's own making needs a run."""
    found = leaves(device)
    if any(
        each.kind not in (Kind.FOLLOWS, Kind.UNKNOWN) or (each.unmoved and each.unmoved.is_backed) for each in found
    ):
        raise outlines.NeedsRunError
    followed = next((each.variable for each in found if each.variable), None)
    return followed.name if followed else None
