"""Remember what a call gave, and give the like of it when the function is called on the same kind of arguments.

Only a call that changed no older object is remembered. Its events are not repeated: they would be the same.
"""

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

from torchdevlint.analysis.core import contents, histories
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import ClassValue, Function
from torchdevlint.analysis.interpreter import fingerprints, guards
from torchdevlint.analysis.interpreter.fingerprints import Fingerprint, TooLargeError
from torchdevlint.domain import values
from torchdevlint.domain.conditions import decide
from torchdevlint.domain.devices import Device, Kind, split
from torchdevlint.domain.events import Meeting
from torchdevlint.domain.history import Graph
from torchdevlint.domain.tensors import Array, DeviceValue, GlobalRank, Shape, Tensor
from torchdevlint.domain.values import Call, Cells, Const, Either, External, Flag, Opaque, Value

# A shorter call costs less than its key.
_FEWEST_STEPS = 4


class _NeedsRunError(Exception):
    """The result holds something that only a run can make: an object, or a CPU tensor with its own origin."""


class _Summary(NamedTuple):
    result: Value
    reached: list[Value]
    outer_reads: tuple[tuple[Cells, str], ...]
    outer_key: list[object]
    # For each direct argument: the evidence that it has after the call, and whether the call let its graph escape.
    effects: list[tuple[tuple[bool, ...] | None, bool]]


class Recording:
    """The state of things at the start of a call."""

    def __init__(self, context: Context, function: Function, call: Call, receiver: Value | None) -> None:
        self.context, self.function, self.call = context, function, call
        self.given = [receiver, *(value for value, _ in call.arguments)]
        self.evidence = list(map(fingerprints.evidence_of, self.given))
        self.reached = list(map(_is_reached, self.given))
        self.mark, self.side = len(context.state.trail), context.state.gpu_side
        self.fuel, self.effects, self.first_event = context.fuel, context.effects, len(context.events)
        self.first_read, self.first_decision = len(context.outer_reads), len(context.decisions)

    def recall(self) -> Value | None:
        context, known = self.context, self.context.summaries.get(self.function)
        if not known:
            return None
        try:
            seen = self._fingerprint()
            summary = known.get(tuple(seen.key))
            if not isinstance(summary, _Summary) or _read_again(seen, summary.outer_reads) != summary.outer_key:
                return None
            result = _Copier(context, summary.reached, list(seen.values)).value(summary.result)
        except (TooLargeError, _NeedsRunError):
            return None
        context.outer_reads += summary.outer_reads
        for value, (evidence, escaped) in zip(self.given, summary.effects, strict=True):
            if evidence and type(value) is Opaque:
                value.is_tensor, value.array_like, value.batched, value.polymorphic = evidence
            if escaped:
                histories.escaped(getattr(value, "graph", None))
        return result

    def remember(self, result: Value) -> None:
        context = self.context
        if self.fuel - context.fuel < _FEWEST_STEPS or context.fuel <= 0 or not self._is_repeatable():
            return
        distinct = {(id(cells), name): (cells, name) for cells, name in context.outer_reads[self.first_read :]}
        reads = tuple(distinct.values())
        try:
            seen = self._fingerprint()
            key, outer_key = tuple(seen.key), _read_again(seen, reads)
            reached = list(seen.values)
            frozen = _Copier(context, reached, reached).value(result)  # the caller goes on to change the result itself
        except (TooLargeError, _NeedsRunError):
            return
        seen.tables.add(id(context.process))
        writes = context.state.trail[self.mark :]
        if any(id(cells) in seen.tables and not _is_same(old, cells.get(name)) for cells, name, old in writes):
            return
        if seen.has_host_data and any(type(event) is Meeting for event in context.events[self.first_event :]):
            return  # another tensor or model on the CPU is another fault
        before = zip(self.given, self.reached, strict=True)
        effects = [(fingerprints.evidence_of(value), _is_reached(value) and not was) for value, was in before]
        context.summaries.setdefault(self.function, {})[key] = _Summary(frozen, reached, reads, outer_key, effects)

    def _is_repeatable(self) -> bool:
        context = self.context
        if context.effects != self.effects or context.state.gpu_side != self.side:
            return False
        # A branch that the caller's own conditions decided may go the other way for the next caller.
        return all(
            decide(condition, context.state.facts) is None for condition in context.decisions[self.first_decision :]
        )

    def _fingerprint(self) -> Fingerprint:
        context, call, mode = self.context, self.call, self.context.mode
        seen = Fingerprint(context)
        seen.key += (*mode[:-1], id(mode.gpu_uses), self.side, guards.is_guarded(context), context.facts.frozen)
        seen.key += (context.loop is None, call.site.activation.under_forward, *context.process.values())
        seen.key += (call.more_positional, call.more_keywords, *call.keywords)
        for value, evidence in zip(self.given, self.evidence, strict=True):
            seen.add(value, evidence)
        return seen


def _read_again(seen: Fingerprint, reads: Iterable[tuple[Cells, str]]) -> list[object]:
    """The key of the outer variables that a call read."""
    start = len(seen.key)
    for cells, name in reads:
        seen.add(cells.get(name))
    return seen.key[start:]


def _is_reached(value: Value | None) -> bool:
    return isinstance(value, Tensor | Opaque) and value.graph is not None and value.graph.reached


def _is_same(old: Value | None, new: Value | None) -> bool:
    """One unknown value in the place of another changes nothing that is known."""
    return old is new or all(type(each) is Opaque and each.device.kind is Kind.UNKNOWN for each in (old, new))


class _Copier:
    """Makes a value anew, with this call's arguments in the places of those of the remembered call."""

    def __init__(self, context: Context, old: list[Value], new: list[Value]) -> None:
        self._context = context
        self._values: dict[Value, Value] = dict(zip(old, new, strict=True))
        self._devices: dict[int, Device] = {}
        self._graphs: dict[Graph | None, Graph | None] = {None: None}
        for first, second in self._values.items():
            if isinstance(first, Tensor | Opaque | DeviceValue) and isinstance(second, Tensor | Opaque | DeviceValue):
                if first.device.kind is not Kind.UNKNOWN:
                    self._devices.setdefault(id(first.device), second.device)
                if graph := getattr(first, "graph", None):
                    self._graphs[graph] = getattr(second, "graph", None)

    def value(self, old: Value) -> Value:
        if old not in self._values:
            self._values[old] = self._copy(old)
        return self._values[old]

    def _copy(self, old: Value) -> Value:
        if type(old) is Tensor or type(old) is Opaque:
            new = copy(old)
            new.device, new.graph = self._device(old.device), self._graph(old.graph)
            if type(new) is Opaque:
                new.cells, new.is_tensor, new.sources = {}, new.known_tensor(), ()
                new.array_like = old.known_tensor(as_operand=True)  # type: ignore[union-attr]
            return new
        if isinstance(old, values.Collection | values.Mapping | values.Items | Either):
            return contents.rebuilt(old, self.value, self._context.tick())
        if type(old) is DeviceValue:
            return DeviceValue(self._device(old.device), old.spelling)
        if isinstance(old, Const | Flag | Shape | Array | External | ClassValue | GlobalRank):
            return old
        raise _NeedsRunError

    def _device(self, old: Device) -> Device:
        if id(old) in self._devices:
            return self._devices[id(old)]
        if old.split:
            return split(old.split.condition, self._device(old.split.then), self._device(old.split.otherwise))
        if old.kind is Kind.HOST:
            raise _NeedsRunError
        return old

    def _graph(self, old: Graph | None) -> Graph | None:
        if old and old not in self._graphs:
            new = self._graphs[old] = copy(old)
            new.loop, new.parents = self._context.loop, tuple(filter(None, map(self._graph, old.parents)))
        return self._graphs[old]
