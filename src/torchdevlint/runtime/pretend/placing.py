"""Calls that choose a device: factories and moves."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
import torch.utils._device
from torch import Tensor

from torchdevlint.findings import Severity, wording
from torchdevlint.runtime.pretend import faults, host_uses, machine, traces
from torchdevlint.runtime.pretend.tags import (
    CPU,
    META,
    How,
    Tag,
    born,
    followed,
    peek,
    put,
    put_new,
    tag_of,
    tensors_in,
)
from torchdevlint.runtime.trial import frames, syntax
from torchdevlint.runtime.trial.patching import Args, Function, Kwargs, argument

_CONVERTERS = (torch.tensor, torch.as_tensor, torch.asarray)
_to = torch._C.TensorBase.to
chooses_device: list[Callable[[], torch.device | None]] = []  # each may name one where the call does not


def chosen_device() -> torch.device | None:
    return next(filter(None, (choose() for choose in chooses_device)), None)


def create(function: Function, args: Args, kwargs: Kwargs) -> Any:
    """A factory, or any call with `device=`."""
    operands = tensors_in([*args, *kwargs.values()])
    source = args[0] if function in _CONVERTERS and args and isinstance(args[0], Tensor) else kwargs.get("out")
    if operands and function.__name__.startswith("sparse_"):
        source = operands[-1]
    named = kwargs.get("device")
    wanted = named if named is not None else torch.utils._device.CURRENT_DEVICE
    if wanted is None:
        wanted = tag_of(source).device if source is not None else chosen_device() or CPU
    device = machine.resolve(wanted)
    host_uses.check_generator(kwargs.get("generator"), device, is_default=named is None)
    if not machine.is_pretended(device):
        return put_new(function(*args, **{**kwargs, "device": device}), born(How.MADE, device))

    tags = [tag_of(operand) for operand in operands]
    kwargs = {**kwargs, "device": CPU}
    is_pinned = kwargs.pop("pin_memory", False)
    result = function(*args, **kwargs)
    if not isinstance(result, Tensor):
        return result
    shares_array = function in _CONVERTERS[1:] and source is None and device is not CPU
    if shares_array or any(tag.device is not device for tag in tags if peek(result) is tag):
        is_leaf = result.is_leaf and result.requires_grad and result is not source
        result = result.detach().clone().requires_grad_() if is_leaf else result.clone()
    if source is not None and function in _CONVERTERS:
        tag = tags[0] if tags[0].device is device else tags[0].then(How.MOVED, device)
    else:
        tag = followed(named) or born(How.MADE, device)
    if named is not None:
        traces.note_placement(named, device)
    refuse_float64(put_new(result, tag))
    return pinned(result) if is_pinned else result


def adopt(tensor: Tensor) -> Tensor:
    """For one that torch made on the CPU without showing us the call."""
    return put_new(tensor, born(How.MADE, chosen_device() or CPU))


def copied(tensor: Tensor) -> Tensor:
    """A deep copy on the CPU needs a move of its own, so its story starts here."""
    return put(tensor, born(How.MADE, CPU)) if tag_of(tensor).device is CPU else tensor


def move(tensor: Tensor, wanted: Any, how: How = How.MOVED, **options: Any) -> Tensor:
    device = machine.resolve(wanted)
    traces.note_placement(wanted, device)
    result = _move(tensor, device, _how(wanted, device, how), **options)
    if (tag := followed(wanted)) and (result is not tensor or _is_made_by_caller(tensor)):
        put(result, tag)
    return result


def _is_made_by_caller(tensor: Tensor) -> bool:
    made = [code for each in tag_of(tensor).route if each.how is How.MADE for code, _ in each.stack[:1]]
    return made == [code for code, _ in frames.stack()[:1]]


def _how(wanted: Any, device: torch.device, how: How) -> How:
    is_open = device is not CPU and machine.parsed(wanted).index is None and machine.device_count() > 1
    return How.MOVED_TO_CURRENT if how is How.MOVED and is_open else how


def _move(tensor: Tensor, device: torch.device, how: How, **options: Any) -> Tensor:
    tag = tag_of(tensor)
    if not machine.is_pretended(device):
        return put_new(_to(tensor, device, **options), tag.then(how, device))
    if device is tag.device:
        result = put_new(_to(tensor, CPU, **options), tag)
        return result if result is tensor else refuse_float64(result)
    if tensor.is_meta:
        _report_meta(tensor, tag)
        tensor = torch.zeros_like(tensor, device=CPU)
    result = put(_to(tensor, CPU, **{**options, "copy": True}), tag.then(how, device))
    if (frame := frames.calling_user()) and syntax.operation(frame, 1) == "POP_TOP":
        _report_discarded(tensor, tag)
    else:
        faults.settle_discarded_move(tag)
    return refuse_float64(result)


def _report_discarded(tensor: Tensor, tag: Tag) -> None:
    """An error once the tensor goes on to meet another. One without a name only wakes the GPU, or waits for it."""
    if faults.name_of(tensor) is None or syntax.is_expected(RuntimeError()):
        return
    put(tensor, tag.then(How.DISCARDED, tag.device) if tag.route else tag)
    if not tag.on_gpu:
        place = faults.here()
        message = wording.DISCARDED_MOVE.format(name=faults.described(tensor), advice="assign the result")
        steps = faults.route(tag_of(tensor))
        faults.report(
            "TDL101", message, place, steps, cause=faults.unused_copy(tag_of(tensor)), severity=Severity.WARNING
        )


def _report_meta(tensor: Tensor, tag: Tag) -> None:
    place = faults.here()
    problem = wording.ON_META.format(name=faults.described(tensor), made=faults.placed(tag).seen_from(place))
    error = NotImplementedError("Cannot copy out of meta tensor; no data!")
    faults.report("TDL310", f"{problem}; {wording.ON_META_ADVICE}", place, faults.route(tag), error=error)


def refuse_float64(tensor: Tensor) -> Tensor:
    if machine.has("mps") and tensor.dtype in (torch.float64, torch.complex128) and (tag := tag_of(tensor)).on_gpu:
        place = faults.here()
        message = f"{place.quoted} puts float64 on MPS, which has none; cast to float32 before the move"
        error = TypeError(
            "Cannot convert a MPS Tensor to float64 dtype as the MPS framework doesn't support float64. "
            "Please use float32 instead."
        )
        steps = [*faults.route(tag), (place, f"this raises: {faults.form(tensor)}"), *faults.library_step()]
        faults.report("TDL308", message, place, steps, error=error)
    return tensor


def _parse_to(args: Args, kwargs: Kwargs) -> tuple[Any, Kwargs]:
    options = {name: value for name, value in kwargs.items() if name not in ("device", "other", "tensor")}
    device, flags = kwargs.get("device"), ["non_blocking", "copy"]
    for value in (*args, kwargs.get("other"), kwargs.get("tensor")):
        if isinstance(value, Tensor):
            device, options["dtype"] = tag_of(value).device, value.dtype
        elif isinstance(value, bool):
            options[flags.pop(0)] = value
        elif isinstance(value, torch.dtype | type):
            options["dtype"] = value
        elif value is not None:
            device = value
    return device, options


def to(function: Function, args: Args, kwargs: Kwargs) -> Tensor:
    device, options = _parse_to(args[1:], kwargs)
    if device is None:
        return refuse_float64(put_new(function(*args, **kwargs), tag_of(args[0])))
    if not isinstance(device, str | bytes | torch.device) and not hasattr(device, "__index__"):
        return function(*args, **kwargs)  # raises
    return move(args[0], device, **options)


def parse_module_move(function: Function, args: Args, kwargs: Kwargs) -> Any:
    device, options = _parse_to(args, kwargs)
    if isinstance(device, int) or tensors_in(args):
        return function(device=machine.parsed(device), **options)
    return function(*args, **kwargs)


def cuda(function: Function, args: Args, kwargs: Kwargs) -> Tensor:
    device = argument(args, kwargs, 1, "device")
    wanted = "cuda" if device is None else f"cuda:{device}" if isinstance(device, int) else device
    if machine.parsed(wanted).type != "cuda":
        raise RuntimeError("Invalid device, must be cuda device")
    return move(args[0], wanted, memory_format=kwargs.get("memory_format", torch.preserve_format))


def cpu(function: Function, args: Args, kwargs: Kwargs) -> Tensor:
    return _move(args[0], CPU, How.MOVED, **kwargs)


def type_as(function: Function, args: Args, kwargs: Kwargs) -> Tensor:
    other = argument(args, kwargs, 1, "other")
    if (tag := tag_of(args[0])).device is tag_of(other).device:
        return refuse_float64(put_new(function(*args, **kwargs), tag))
    moved = _move(args[0], tag_of(other).device, How.MOVED, dtype=other.dtype)
    return function(moved, other)  # so that a trace records that it follows


def legacy_type(function: Function, args: Args, kwargs: Kwargs) -> Any:
    tag, kind = tag_of(args[0]), argument(args, kwargs, 1, "dtype")
    if kind is None:
        return function(args[0]).replace("torch.", f"torch.{tag.device.type}." if tag.on_gpu else "torch.")
    if isinstance(kind, torch.dtype):
        return refuse_float64(put_new(function(*args, **kwargs), tag))
    device, dtype = parse_legacy_type(kind)
    stays = device == tag.device.type or tag.device is META
    return move(args[0], str(tag.device) if stays else device, How.CAST, dtype=dtype)


def parse_legacy_type(kind: Any) -> tuple[str, torch.dtype]:
    *path, name = (kind if isinstance(kind, str) else f"{kind.__module__}.{kind.__name__}").split(".")
    dtype = torch.get_default_dtype() if name == "Tensor" else getattr(torch, name).dtype
    return path[-1] if path[-1] in ("cuda", "mps") else "cpu", dtype


def pinned(tensor: Tensor) -> Tensor:
    torch._C.TensorBase.untyped_storage(tensor).pretend_pinned = True
    return tensor


def is_pinned(function: Function, args: Args, kwargs: Kwargs) -> bool:
    return args[0].layout is torch.strided and hasattr(args[0].untyped_storage(), "pretend_pinned")


def pin_memory(function: Function, args: Args, kwargs: Kwargs) -> Tensor:
    host_uses.require_pinnable(args[0])
    if is_pinned(function, args, kwargs):
        return args[0]
    copy = put_new(args[0].clone(), tag_of(args[0]))
    return pinned(copy) if copy.layout is torch.strided else copy
