"""DataParallel on several pretend GPUs. Torch really replicates the model, so what `forward` assigns is lost."""

from __future__ import annotations

import ast
import sys
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn import DataParallel, Module
from torch.utils.weak import WeakIdKeyDictionary

from torchdevlint.findings import wording
from torchdevlint.runtime.pretend import cuda_api, culprits, faults, machine
from torchdevlint.runtime.pretend.tags import CPU, tag_of, unobserved, weights_of
from torchdevlint.runtime.trial import frames, syntax
from torchdevlint.runtime.trial.frames import Place
from torchdevlint.runtime.trial.patching import Function, replace, returning, wrap

wrapped_at = WeakIdKeyDictionary()  # by wrapper, and by each module inside one that replicates
_originals = WeakIdKeyDictionary()  # by replica, with the names that it has read and written
_lost_writes = WeakIdKeyDictionary()  # by original, the place of each name's


def install() -> None:
    replace(torch._C, _broadcast_coalesced=_broadcast_all, _broadcast=_broadcast, _scatter=_scatter, _gather=_gather)
    replace(sys.modules["torch.nn.parallel.data_parallel"], _check_balance=returning(None))
    replace(sys.modules["torch.nn.parallel._functions"], _get_stream=side_stream)
    wrap(DataParallel, "__init__", _build)
    wrap(DataParallel, "forward", _forward)
    wrap(Module, "_replicate_for_data_parallel", _replicate)


def side_stream(device: torch.device) -> cuda_api.Stream | None:
    return cuda_api.Stream(device) if device.type == "cuda" else None


def _broadcast(tensor: Tensor, devices: Sequence[int]) -> list[Tensor]:
    return [tensor.to(machine.gpu(index)) for index in devices]


def _broadcast_all(tensors: Sequence[Tensor], devices: Sequence[int], _: int) -> list[list[Tensor]]:
    return [[tensor.to(machine.gpu(index)) for tensor in tensors] for index in devices]


def _scatter(tensor: Tensor, devices: Sequence[int], sizes: Any, dim: int, _: Any) -> list[Tensor]:
    chunks = tensor.split(sizes, dim) if sizes else tensor.chunk(len(devices), dim)
    return [chunk.to(machine.gpu(index)).contiguous() for chunk, index in zip(chunks, devices, strict=False)]


def _gather(tensors: Sequence[Tensor], dim: int, index: int) -> Tensor:
    return torch.cat([tensor.to(CPU if index == -1 else machine.gpu(index)) for tensor in tensors], dim)


def _build(build: Function, wrapper: DataParallel, *args: Any, **kwargs: Any) -> None:
    wrapped_at[wrapper] = faults.here()
    build(wrapper, *args, **kwargs)


def _forward(forward: Function, wrapper: DataParallel, *args: Any, **kwargs: Any) -> Any:
    if not wrapper.device_ids:
        return forward(wrapper, *args, **kwargs)
    called, first = faults.here(), machine.gpu(wrapper.device_ids[0])
    wrapped = wrapped_at.get(wrapper, called)
    if tag := next((tag for tag in map(tag_of, weights_of(wrapper.module)) if tag.device is not first), None):
        placed = faults.placed(tag) if tag.on_gpu else culprits.construction(wrapper.module, tag)
        message = wording.MISPLACED_REPLICAS.format(
            state=f"is on {tag.device}" if tag.on_gpu else "is still on the CPU",
            placed=placed.seen_from(wrapped),
            called=called.seen_from(wrapped),
            first=first.index,
        )
        steps = [(placed, "the model's device is set here"), (wrapped, "it is wrapped"), (called, "this raises")]
        error = RuntimeError(
            f"module must have its parameters and buffers on device {first} (device_ids[0]) but found one of them "
            f"on device: {tag.device}"
        )
        faults.report("TDL410", message, wrapped, steps, error=error)
        wrapper.module.to(first)
    if len(wrapper.device_ids) > 1:
        Module.__getattribute__ = _read  # slow, so only programs that replicate pay for it
        wrapped_at.update((module, wrapped) for module in wrapper.module.modules())
    return forward(wrapper, *args, **kwargs)


def _replicate(replicate: Function, module: Module) -> Module:
    replica = replicate(module)
    _originals[replica] = (module, set(), set())
    return replica


def _read(module: Module, name: str) -> Any:
    if frames.is_users(sys._getframe(1).f_code):
        if replica := _originals.get(module):
            original, read, written = replica
            if name not in written:
                read.add(name)
                _note_read(original, name)
        else:
            _note_read(module, name)
    return object.__getattribute__(module, name)


def _note_read(original: Module, name: str) -> None:
    if written := _lost_writes.get(original, {}).get(name):
        _report(original, name, written, faults.here())


def note_write(module: Module, name: str, value: Any) -> None:
    """It is lost if the model itself is asked for it later, or if the next call would have gone on from it."""
    if not _originals and not _lost_writes:
        return
    if (replica := _originals.get(module)) is None:
        _lost_writes.get(module, {}).pop(name, None)
    elif frame := frames.calling_user():
        original, read, written = replica
        written.add(name)
        around, place = syntax.enclosing(frame), faults.here()
        is_cache = any(isinstance(node, ast.If) and not read.isdisjoint(_state_in(node, name)) for node in around)
        is_in_place = isinstance(around[-1], ast.AugAssign) and isinstance(getattr(original, name, None), Tensor | list)
        if is_in_place or is_cache or _is_same(getattr(original, name, None), value):
            return
        if name in read or name in original._buffers:
            _report(original, name, place, None)
        else:
            _lost_writes.setdefault(original, {})[name] = place


def _is_same(old: Any, new: Any) -> bool:
    """Apart from the device."""
    if not (isinstance(old, Tensor) and isinstance(new, Tensor)):
        return old is new
    with unobserved():
        return old.dtype is new.dtype and bool(torch.equal(old, new))


def _state_in(guard: ast.If, name: str) -> set[str]:
    """The attributes that the test reads, of those that its branch assigns."""
    stores = (node for node in ast.walk(guard) if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store))
    quoted = (node.value for node in ast.walk(guard.test) if isinstance(node, ast.Constant))  # as `hasattr` has them
    return {*syntax.names_in(guard.test), *map(str, quoted)} & {name, *(node.attr for node in stores)}


def _report(module: Module, name: str, written: Place, read: Place | None) -> None:
    wrapped = wrapped_at.get(module, written)
    message = wording.LOST_IN_REPLICA.format(name=f"`self.{name}`", wrapped=wrapped.seen_from(written), presumption="")
    steps = [(wrapped, "the model is wrapped"), (written, "written on a replica")]
    faults.report("TDL401", message, written, [*steps, *([(read, "the old value is read")] if read else [])])
