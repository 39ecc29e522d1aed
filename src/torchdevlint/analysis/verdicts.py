"""Settle the events whose evidence may come later in the file, and drop those that lack it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any

from torchdevlint.analysis import graphs
from torchdevlint.analysis.context import Context
from torchdevlint.domain.devices import Cause, Device, Kind, Verdict
from torchdevlint.domain.events import (
    CudaUse,
    EvaluationCall,
    Event,
    HostCollective,
    HostUse,
    Load,
    Meeting,
    Move,
    OwnGpuNamed,
    Retention,
    StrayStream,
    TracedPlacement,
    UncalledProbe,
)
from torchdevlint.domain.sites import Activation, Role
from torchdevlint.domain.values import Const, Opaque, Slot
from torchdevlint.semantics import cuda

_DISTRIBUTED = re.compile(r"init_process_group|DistributedDataParallel|[\"']nccl[\"']")


def conclude(context: Context) -> list[Event]:
    for load, node, target in context.survey.restores:
        if Slot.STATE in target.cells:  # it was also used as a module or an optimizer
            load.exposed.discard(node)
    meeting_arguments = {
        event.stray.device.origin.site.node
        for event in context.events
        if isinstance(event, Meeting) and event.verdict is Verdict.MAYBE_OTHER_GPU and event.stray.device.origin
        if event.other.device.kind is Kind.FOLLOWS and _are_tensors(event.presumed)
    }
    for event in context.events:
        if isinstance(event, CudaUse):
            event.meets_argument |= event.spelled.node in meeting_arguments
    return [event for event in context.events if _JUDGES.get(type(event), _in_this_file)(context, event)]


def _in_this_file(context: Context, event: Event) -> bool:
    return any(site.is_checked for site in event.site.chain())


def _are_tensors(presumed: Sequence[Opaque]) -> bool:
    return all(value.known_tensor(as_operand=True) for value in presumed)


def _judges_itself(activation: Activation) -> bool:
    """Whether a function in another file is reported there, without any caller."""
    return activation.role in (Role.FORWARD, Role.MODULE_METHOD) or activation.device_aware


def _sets_current_device(context: Context) -> bool:
    return any(setter in context.text for setter in cuda.CURRENT_DEVICE_SETTERS)


def _meeting(context: Context, event: Meeting) -> bool:
    stray, other, entry = event.stray.device, event.other.device, event.site.activation.entry
    origin = stray.origin
    if origin is None or origin.excused or not _are_tensors(event.presumed):
        return False
    if event.must_be_batched and not event.must_be_batched.batched:
        return False
    foreign = not origin.site.is_checked and not event.site.is_checked and origin.cause is not Cause.LAYER
    if foreign and _judges_itself(event.site.activation):
        return False
    event.traced |= event.site.node in context.survey.traced
    if stray.kind is not Kind.HOST:
        return _other_gpu(context, event, stray, other)
    if origin.cause is Cause.ATTRIBUTE:
        once = len(re.findall(rf"\.{origin.site.code.rpartition('.')[2]}\s*=[^=]", origin.site.fragment.file.text)) == 1
        event.registering_is_safe = once and not origin.used_on_host and not context.survey.module_casts
    if other.kind is not Kind.FOLLOWS or other.anchor is None:
        return True
    if origin.cause is Cause.EXPLICIT:
        return other.anchor.is_module and entry.role is Role.FORWARD
    if origin.cause is Cause.LAYER and origin.site.activation.entry is not entry:
        return False  # the owner of an object that holds a model may move it
    return other.anchor.may_be_on_gpu(entry)


def _other_gpu(context: Context, event: Meeting, stray: Device, other: Device) -> bool:
    if event.verdict is not Verdict.MAYBE_OTHER_GPU:
        return True
    if _sets_current_device(context) or stray.origin is None:
        return False
    if other.kind is Kind.FOLLOWS:
        # Only where the code asks where its input is, and so means to follow it.
        same_function = stray.origin.site.activation is event.site.activation
        guarded = stray.origin.site.node in context.survey.guarded_spellings
        return same_function and guarded and other.anchor is not None and other.anchor.device_read
    return stray.ordinal is None and other.ordinal != 0


def _host_use(context: Context, event: HostUse) -> bool:
    device, activation = event.operand.device, event.site.activation
    if not all(
        value.known_tensor() or (device.kind is not Kind.FOLLOWS and value.array_like) for value in event.presumed
    ):
        return False
    if device.kind is not Kind.FOLLOWS or device.anchor is None:
        return _in_this_file(context, event)
    if not event.site.is_checked and _judges_itself(activation):
        return False
    return device.anchor.surely_goes_to_gpu(activation.entry)


def _move(context: Context, event: Move) -> bool:
    event.is_tensor |= isinstance(event.value, Opaque) and event.value.known_tensor()
    return event.site.is_checked


def _cuda_use(context: Context, event: CudaUse) -> bool:
    survey, activation = context.survey, event.spelled.activation
    if event.from_default:
        caller = activation.call
        event.portable_because = "its input may be on any device" if event.meets_argument else None
        return (
            caller is not None and caller.is_checked and _called_unguarded(context, caller.activation.entry.name, set())
        )
    event.called_unguarded = _called_unguarded(context, event.site.activation.entry.name, set())
    event.device_in_scope = activation.device_in_scope
    gpu_only = survey.gpu_only or (
        survey.fallback is None and (survey.moves_model_to_cuda or _DISTRIBUTED.search(context.text))
    )
    if gpu_only or event.is_setting:
        event.portable_because = None
    elif event.meets_argument and activation.device_in_scope == "device" and not event.move:
        event.portable_because, event.device_in_scope = "it meets an argument that may be on any device", None
    elif activation.device_in_scope:
        event.portable_because = f"this code works on `{activation.device_in_scope}`"
    elif survey.fallback:
        event.portable_because = f"this file also runs without it ({survey.fallback.where})"
    elif activation.probes and activation.role is not Role.SCRIPT:
        event.portable_because = "this function also runs without it"
    elif event.is_placement and activation.in_layer:
        event.portable_because = "a reusable layer or loss may be on any device"
    elif event.meets_argument:
        event.portable_because = "it meets an argument that may be on any device"
    return event.spelled.is_checked and event.site.is_checked


def _called_unguarded(context: Context, name: str, seen: set[str]) -> bool:
    """False if this file calls the function, and only ever under a guard."""
    callers = [(guarded, caller) for guarded, caller in context.survey.callers.get(name, ()) if caller != name]
    if not callers or name in seen:
        return not callers
    seen.add(name)
    return any(not guarded and _called_unguarded(context, caller, seen) for guarded, caller in callers)


def _load(context: Context, event: Load) -> bool:
    event.guarded |= not _called_unguarded(context, event.site.activation.entry.name, set())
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
    return not is_set and "device_id=" not in context.text and _under_nccl(context, event)


def _retention(context: Context, event: Retention) -> bool:
    history = [node for node in graphs.ancestry(event.graph, through_unknown=False) if node.certain]
    if event.backpropagated or not history:
        return False
    event.released = all(node.released for node in history)
    if not event.released and (event.escaped or not (event.grad_known_on or event.loop.backward)):
        return False
    return _in_this_file(context, event)


def _evaluation(context: Context, event: EvaluationCall) -> bool:
    entry = event.site.activation.entry
    is_called = entry.role is not Role.SCRIPT and re.search(rf"(?<!def )\b{entry.name}\(", context.text)
    return event.site.is_checked and not event.graph.reached and not is_called


def _uncalled_probe(context: Context, event: UncalledProbe) -> bool:
    event.guards_cuda = bool(context.survey.guarded_spellings)
    return event.site.is_checked


_JUDGES: dict[type, Callable[[Context, Any], bool]] = {
    Meeting: _meeting,
    HostUse: _host_use,
    Move: _move,
    CudaUse: _cuda_use,
    Load: _load,
    UncalledProbe: _uncalled_probe,
    HostCollective: _under_nccl,
    OwnGpuNamed: _own_gpu,
    Retention: _retention,
    EvaluationCall: _evaluation,
    StrayStream: lambda context, event: event.site.is_checked and not _sets_current_device(context),
    TracedPlacement: lambda context, event: not event.trace.repaired,
}
