"""A call that changed none of its inputs is not run again on the like of them. Its events would be the same."""

from collections.abc import Callable
from contextlib import suppress

from torchdevlint.analysis.calls import outlines, skipped
from torchdevlint.analysis.calls.inputs import Inputs
from torchdevlint.analysis.core import contents, joins, widening
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Function
from torchdevlint.analysis.interpreter import guards
from torchdevlint.domain import values
from torchdevlint.domain.devices import Device, Kind, Why, host_origins
from torchdevlint.domain.events import Meeting
from torchdevlint.domain.tensors import DeviceValue, Tensor
from torchdevlint.domain.values import Call, Const, Opaque, Value


def once(
    context: Context, function: Function, call: Call, receiver: Value | None, inputs: Inputs, run: Callable[[], Value]
) -> Value:
    given, mode, state = skipped.by_name(function, call, receiver), context.mode, context.state
    key = (
        (function, *mode[:-1], id(mode.gpu_uses), state.gpu_side, guards.is_guarded(context)),
        (
            context.loop is None,
            context.facts.frozen,
            frozenset(inputs.devices),
            frozenset(inputs.named),
            *inputs.constants,
        ),
        *((name, _likeness(value)) for name, value in given.items()),
    )
    is_keyed = skipped.summary_for(context, function, receiver).steps is not None  # else it may read any global
    if is_keyed and (known := context.results.get(key)):
        return outlines.fill(context, known, call, given, lambda each: each.source)
    site = (call.site.node, function.node, frozenset(inputs.causes), inputs.off_host, inputs.is_located)
    if context.spent[site] > widening.REPEATED_STEPS:
        return skipped.pass_over(context, function, call, receiver, Why.LIMIT, changes_inputs=site in context.changing)
    mark, first_event, effects, steps = len(state.trail), len(context.events), context.effects, context.steps
    result = run()
    context.spent[site] += context.steps - steps
    tables = inputs.tables | {id(context.process), *(id(scope.cells) for scope in context.services.scopes.values())}
    writes = (each for each in state.trail[mark:] if id(each[0]) in tables)
    has_changed = any(not _is_same(old, cells.get(name)) for cells, name, old in writes)
    if has_changed:
        context.changing.add(site)
    has_failed = any(type(each) is Meeting for each in context.events[first_event:])
    if not (has_changed or has_failed or (inputs.has_graph and context.effects != effects)):
        with suppress(outlines.NeedsRunError):
            context.results[key] = outlines.of(result, _settled, {value: name for name, value in given.items()})
    return result


def _likeness(value: Value, depth: int = 2) -> object:
    """A module is like those that are made in the same place."""
    if type(value) is Const:
        return type(value.value), value.value
    if isinstance(value, Tensor | Opaque):
        device = joins.device_of(value)
        place = device._replace(origin=device.origin if device.kind is Kind.HOST else None, lost_at=None)
        name = None if joins.is_tensor(value, as_operand=True) else getattr(value, "name", "")
        return type(value), place, name, getattr(value, "ndim", None), value.graph is None
    if joins.is_module(value):
        return value.cls, value.site.node
    if isinstance(value, values.Collection | values.Mapping | values.Either) and depth:
        return type(value), *(_likeness(each, depth - 1) for each in contents.members(value))
    return value.device if type(value) is DeviceValue else value.name if type(value) is values.External else value


def _settled(device: Device) -> Device:
    if host_origins(device):
        raise outlines.NeedsRunError  # each CPU tensor needs an origin of its own
    return device


def _is_same(old: Value | None, new: Value | None) -> bool:
    """One unknown value in the place of another changes nothing that is known."""
    return old is new or all(type(each) is Opaque and each.device.kind is Kind.UNKNOWN for each in (old, new))
