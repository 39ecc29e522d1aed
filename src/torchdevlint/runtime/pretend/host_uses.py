"""Calls that need their operand in host memory, or a generator beside the result."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from torchdevlint.findings import wording
from torchdevlint.runtime.pretend import faults
from torchdevlint.runtime.pretend.tags import CPU, META, How, peek
from torchdevlint.runtime.trial import frames


def require_host(tensor: Any, consumer: str, error: Exception, advice: str = "add `.cpu()`") -> None:
    tag = peek(tensor) if isinstance(tensor, Tensor) else None
    if tag is None or not tag.on_gpu or not tag.route or faults.is_excused():
        return
    place = faults.here()
    message = wording.HOST_ONLY.format(
        name=faults.described(tensor), whereabouts=faults.whereabouts(tag, place), consumer=consumer, advice=advice
    )
    steps = [*faults.route(tag), (place, "needs host memory"), *faults.library_step()]
    code = "TDL107"
    if tag.route[-1].how is How.DISCARDED:
        code, message = (
            "TDL101",
            wording.DISCARDED_MOVE.format(name=faults.described(tensor), advice="assign the result"),
        )
    faults.report(code, message, place, steps, error=error)


def require_pinnable(tensor: Tensor) -> None:
    error = RuntimeError("cannot pin 'torch.cuda.FloatTensor' only dense CPU tensors can be pinned")
    is_loaders = any(
        frame.f_globals.get("__name__") == "torch.utils.data._utils.pin_memory" for frame in frames.running()
    )
    if not is_loaders:
        require_host(tensor, "`pin_memory()`", error)
    elif (tag := peek(tensor)) and tag.on_gpu and tag.route:
        moved = faults.placed(tag)
        place = faults.here() if frames.stack() else moved  # the loader's own thread has no line of the user's
        message = wording.PINNED_GPU_DATA.format(moved=moved.seen_from(place))
        faults.report("TDL408", message, place, faults.route(tag), error=error)


def check_generator(generator: Any, device: torch.device, *, is_default: bool = False) -> None:
    if generator is None or device is META or generator.device.type == device.type:
        return
    if getattr(generator, "fits_anywhere", False) or faults.is_excused():
        return
    place, found = faults.here(), generator.device.type
    error = RuntimeError(f"Expected a '{device.type}' device type for generator but found '{found}'")
    if is_default and device is not CPU:
        message = wording.CPU_GENERATOR.format(default=device, generator=wording.DEFAULT_GENERATOR)
        faults.report("TDL309", message, place, faults.library_step(), error=error)
    else:
        message = f"{place.quoted} draws on {device} from a generator on {found}; {wording.GENERATOR_ON_CPU[1]}"
        faults.report("TDL102", message, place, faults.library_step(), error=error)
