"""Decide, for each use of CUDA, whether the code around it is meant to run without CUDA too."""

from __future__ import annotations

import re

from torchdevlint.analysis.context import Context
from torchdevlint.domain.devices import Kind, Verdict
from torchdevlint.domain.events import CudaUse, Meeting
from torchdevlint.domain.sites import Activation, Role, Site

_DISTRIBUTED = re.compile(r"init_process_group|DistributedDataParallel|torch\.distributed|[\"']nccl[\"']")
_NAMED_GPU = re.compile(r"[\"']cuda:(\d)|\.cuda\((\d)\)")
_MEETS_ARGUMENT = "it meets an argument that may be on any device"
# A file with this many unguarded placements, and more than it has guarded ones, is written for CUDA.
_HABIT = 4
_CHOICE_WORDS = ("device", "is_available", "is_cuda", "use_cuda", "gpu")


def judge(context: Context) -> None:
    uses = [event for event in context.events if isinstance(event, CudaUse)]
    if not uses:
        return
    beside_arguments = {
        event.stray.device.origin.site.node
        for event in context.events
        if isinstance(event, Meeting) and event.verdict is Verdict.MAYBE_OTHER_GPU and event.stray.device.origin
        if event.other.device.kind is Kind.FOLLOWS and all(v.known_tensor(as_operand=True) for v in event.presumed)
    }
    for use in uses:
        caller = use.spelled.activation.call if use.from_default else use.site
        use.called_unguarded = caller is not None and called_unguarded(context, caller.activation.entry.name)
        use.meets_argument |= use.spelled.node in beside_arguments
        use.device_in_scope = use.spelled.activation.device_in_scope
    placements = [use for use in uses if use.is_placement and use.site.is_checked]
    unguarded = {use.site.node for use in placements if not use.guarded and use.called_unguarded}
    is_habit = len(unguarded) >= _HABIT and 2 * len(unguarded) > len({use.site.node for use in placements})
    spans_gpus = len(set(map("".join, _NAMED_GPU.findall(context.text)))) > 1 or _DISTRIBUTED.search(context.text)
    needs_gpu = bool(context.survey.moves_model_to_cuda or spans_gpus) and not context.survey.fallbacks
    # Being a layer is weak evidence, which a repeated `.cuda()` outweighs in a file that never chooses a device.
    layers_need_gpu = len(unguarded) > 1 and not context.signs.mention(*_CHOICE_WORDS)
    for use in uses:
        is_exempt = needs_gpu or (layers_need_gpu and use.spelled.activation.in_layer)
        use.portable_because = _reason(context, use, is_habit, is_exempt)


def _reason(context: Context, use: CudaUse, is_habit: bool, needs_gpu: bool) -> str | None:
    survey, activation = context.survey, use.spelled.activation
    if use.from_default:
        is_own_call = activation.call is not None and activation.call.is_checked
        return "its input may be on any device" if use.meets_argument and is_own_call and not is_habit else None
    fallback = next((site for site in survey.fallbacks if _speaks_for(context, site, activation)), None)
    if survey.gpu_only or use.is_setting or not use.spelled.is_checked or needs_gpu:
        return None
    if use.meets_argument and use.device_in_scope == "device" and not use.move and not is_habit:
        use.device_in_scope = None  # it is that very parameter's default
        # A function that moves its arguments there lets its caller choose the device.
        return None if ".to(" in use.site.fragment.text else _MEETS_ARGUMENT
    if use.device_in_scope and activation.receives_device:
        return f"this code works on `{use.device_in_scope}`"
    if is_habit:
        return None
    if use.is_placement and activation.in_layer:
        return "a reusable layer or loss may be on any device"
    if fallback:
        return f"this file also runs without it ({fallback.where})"
    if activation.probes and activation.role is not Role.SCRIPT:
        return "this function also runs without it"
    return _MEETS_ARGUMENT if use.meets_argument else None


def _speaks_for(context: Context, fallback: Site, user: Activation) -> bool:
    """A library for distributed jobs has functions that only ever run on GPUs, beside those that run anywhere."""
    if fallback.activation.in_layer and not user.in_layer:
        return False
    is_elsewhere = fallback.activation.entry is not user.entry and fallback.activation.role is not Role.SCRIPT
    return not (is_elsewhere and context.signs.is_tensor_library and context.signs.mention("distributed"))


def called_unguarded(context: Context, name: str) -> bool:
    """False if this file calls the function, and only ever under a guard."""
    waiting, visited = [name], {name}
    while waiting:
        current = waiting.pop()
        callers = [pair for pair in context.survey.callers.get(current, ()) if pair[1] != current]
        if not callers:
            return True
        fresh = {caller for guarded, caller in callers if not guarded} - visited
        visited |= fresh
        waiting += fresh
    return False
