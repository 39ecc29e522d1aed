"""Settle the events whose evidence may come later in the file, and drop those that lack it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any

from torchdevlint.analysis import harmless_moves, host_results, leaks, portability, presumed_moves
from torchdevlint.analysis.context import Context
from torchdevlint.analysis.signs import Signs
from torchdevlint.domain.devices import Cause, Device, Kind, Verdict
from torchdevlint.domain.events import (
    CudaUse,
    DeviceComparison,
    EvaluationCall,
    Event,
    HostCollective,
    HostResult,
    HostUse,
    LateVisibility,
    Load,
    Meeting,
    Move,
    OwnGpuNamed,
    Retention,
    StrayStream,
    TracedPlacement,
    UncalledProbe,
)
from torchdevlint.domain.sites import Activation, Role, Site
from torchdevlint.domain.values import Const, Opaque
from torchdevlint.semantics import cuda

_READS_SHAPE = re.compile(r"\.(shape|size\(|ndim|dtype)")
_RETURNS_TENSOR = re.compile(r"return torch\.(from_numpy|\w*[tT]ensor)\(")


def conclude(context: Context) -> list[Event]:
    portability.judge(context)
    harmless_moves.judge(context.events)
    events = [event for event in context.events if _JUDGES.get(type(event), _in_this_file)(context, event)]
    _link_meetings(events)
    return events


def _link_meetings(events: list[Event]) -> None:
    groups: dict[object, list[Meeting]] = {}
    for event in events:
        if type(event) is Meeting and (origin := event.stray.device.origin):
            event.kin = groups.setdefault(origin.site.node, groups.get(event.site.node, []))
            event.kin.append(event)
            groups.setdefault(event.site.node, event.kin)


def _in_this_file(context: Context, event: Event) -> bool:
    """What happens wholly in other files is reported there, and not at each call that leads to it."""
    parts = (getattr(part, "site", part) for part in vars(event).values())
    return any(part.is_checked for part in parts if isinstance(part, Site))


def _comes_of_one_call(*sites: Site) -> bool:
    """Whether all of these lie in other files, behind the same call of this one."""
    calls = {next((call.node for call in site.chain() if call.is_checked), None) for site in sites}
    return len(calls) == 1 and not any(site.is_checked for site in sites)


def _are_tensors(presumed: Sequence[Opaque]) -> bool:
    return all(value.known_tensor(as_operand=True) for value in presumed)


def _judges_itself(site: Site) -> bool:
    """Whether a function in another file is reported there, without any caller."""
    activation, text = site.activation, site.fragment.text
    if activation.role in (Role.FORWARD, Role.MODULE_METHOD) or activation.device_aware:
        return True
    is_operator = activation.role is Role.PLAIN and not activation.name.startswith("_") and _READS_SHAPE.search(text)
    return bool(is_operator) and Signs(site.fragment.file.text).is_tensor_code(text)


def _sets_current_device(context: Context) -> bool:
    """A `with` block in another file ends there, but its `set_device` holds for the whole process."""
    elsewhere = (scope.file.text for scope in context.scopes.values())
    return context.signs.mention(*cuda.CURRENT_DEVICE_SETTERS) or any("cuda.set_device(" in text for text in elsewhere)


def _meeting(context: Context, event: Meeting) -> bool:
    stray, other, entry = event.stray.device, event.other.device, event.site.activation.entry
    origin = stray.origin
    if origin is None or origin.excused or not _are_tensors(event.presumed):
        return False
    if event.must_be_batched and not event.must_be_batched.batched:
        return False
    if other.origin and _comes_of_one_call(event.site, origin.site, other.origin.site):
        return False
    if _is_host_code_told_a_device(entry, other):
        return False
    foreign = not origin.site.is_checked and not event.site.is_checked and origin.cause is not Cause.LAYER
    if foreign and not origin.from_caller and _judges_itself(event.site):
        return False
    event.traced |= event.site.node in context.survey.traced
    if stray.kind is not Kind.HOST:
        return _other_gpu(context, event, stray, other)
    if other.kind is not Kind.FOLLOWS or other.anchor is None:
        return True
    if origin.cause is Cause.EXPLICIT:
        return other.anchor.is_module and entry.role is Role.FORWARD and not event.other.is_expression
    if origin.cause is Cause.LAYER and origin.site.activation.entry is not entry:
        return False  # the owner of an object that holds a model may move it
    if origin.site.activation is not event.site.activation and entry.role is Role.PLAIN:
        return other.anchor.surely_goes_to_gpu(entry) or (entry.device_aware and other.anchor.may_be_on_gpu(entry))
    return other.anchor.may_be_on_gpu(entry)


def _is_host_code_told_a_device(entry: Activation, device: Device) -> bool:
    """An object's NumPy methods are for callers that gave it the CPU."""
    return entry.role is Role.HOST and device.anchor is not None


def _other_gpu(context: Context, event: Meeting, stray: Device, other: Device) -> bool:
    if event.verdict is not Verdict.MAYBE_OTHER_GPU:
        return True
    if _sets_current_device(context) or stray.origin is None:
        return False
    if other.kind is Kind.FOLLOWS:
        # Only where the code asks where its input is, and so means to follow it.
        same_function = stray.origin.site.activation is event.site.activation
        guarded = stray.origin.site.node in context.survey.guarded_spellings
        return (
            same_function
            and guarded
            and other.anchor is not None
            and other.anchor.device_read
            and not other.anchor.is_module
        )
    return stray.ordinal is None and other.ordinal != 0


def _host_use(context: Context, event: HostUse) -> bool:
    device, activation = event.operand.device, event.site.activation
    if not all(value.known_tensor(as_operand=device.kind is not Kind.FOLLOWS) for value in event.presumed):
        return False
    if _is_host_code_told_a_device(activation.entry, device):
        return False
    if device.kind is not Kind.FOLLOWS or device.anchor is None:
        return event.site.is_checked or (device.origin is not None and device.origin.site.is_checked)
    if not event.site.is_checked and _judges_itself(event.site):
        return False
    if device.anchor.surely_goes_to_gpu(activation.entry):
        return True
    return _is_round_trip(context, event) and device.anchor.activation is activation and not device.anchor.host_like


def _is_round_trip(context: Context, event: HostUse) -> bool:
    """A `forward` or a public tensor operator of a library does its work in NumPy, and gives a tensor back."""
    activation = event.site.activation
    if not event.always_tensor or activation.call or activation.is_internal or not context.signs.is_tensor_library:
        return False
    returns_tensor = _RETURNS_TENSOR.search(event.site.fragment.text) is not None
    return returns_tensor and activation.role in (Role.FORWARD, Role.PLAIN)


def _move(context: Context, event: Move) -> bool:
    event.is_tensor |= isinstance(event.value, Opaque) and event.value.known_tensor()
    if event.discarded and not event.is_tensor and event.site.is_checked:
        event.is_tensor = event.is_presumed = presumed_moves.was_meant_for_tensor(event)
    return event.site.is_checked


def _load(context: Context, event: Load) -> bool:
    event.guarded |= not portability.called_unguarded(context, event.site.activation.entry.name)
    return event.site.is_checked


def _under_nccl(context: Context, event: HostCollective | OwnGpuNamed) -> bool:
    backends = context.survey.backends
    for site, backend in backends:
        value = context.survey.option_defaults.get(backend) if isinstance(backend, str) else backend
        if not isinstance(value, Const) or str(value.value).lower() != "nccl":
            return False
        event.backend = site
    return bool(backends) and event.site.is_checked


def _own_gpu(context: Context, event: OwnGpuNamed) -> bool:
    texts = [scope.file.text for scope in context.scopes.values()]
    is_set = any(sign in text for text in texts for sign in (*cuda.CURRENT_DEVICE_SETTERS, "CUDA_VISIBLE_DEVICES"))
    uses_current = context.signs.mention(*cuda.CURRENT_DEVICE_USES)
    return uses_current and not is_set and not context.signs.mention("device_id=") and _under_nccl(context, event)


def _evaluation(context: Context, event: EvaluationCall) -> bool:
    entry = event.site.activation.entry
    is_called = entry.role is not Role.SCRIPT and re.search(rf"(?<!def )\b{entry.name}\(", context.text)
    may_be_off = is_called or context.signs.mention("set_grad_enabled")
    return event.site.is_checked and not event.graph.reached and not may_be_off


_JUDGES: dict[type, Callable[[Context, Any], bool]] = {
    Meeting: _meeting,
    HostUse: _host_use,
    HostResult: host_results.is_fault,
    Move: _move,
    CudaUse: lambda context, event: event.site.is_checked or event.from_default,
    Load: _load,
    DeviceComparison: lambda context, event: event.site.is_checked and event.site.activation.call is None,
    LateVisibility: lambda context, event: event.site.is_checked,
    UncalledProbe: lambda context, event: event.site.is_checked,
    HostCollective: _under_nccl,
    OwnGpuNamed: _own_gpu,
    Retention: leaks.is_leak,
    EvaluationCall: _evaluation,
    StrayStream: lambda context, event: event.site.is_checked and not _sets_current_device(context),
    TracedPlacement: lambda context, event: not event.trace.repaired,
}
