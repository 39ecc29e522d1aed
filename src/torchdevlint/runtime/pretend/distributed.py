"""NCCL, played by gloo, which would take the host tensors that NCCL refuses."""

from __future__ import annotations

import atexit
import inspect
import time
from typing import Any

import torch
import torch.distributed as dist
from torch import Tensor
from torch.nn.parallel import DistributedDataParallel
from torch.utils._pytree import tree_map_only

from torchdevlint.findings import wording
from torchdevlint.runtime.pretend import culprits, faults, machine
from torchdevlint.runtime.pretend.replicas import side_stream, wrapped_at
from torchdevlint.runtime.pretend.tags import CPU, is_watched, tag_of, tensors_in, unobserved, weights_of
from torchdevlint.runtime.trial import endings
from torchdevlint.runtime.trial.frames import Place
from torchdevlint.runtime.trial.patching import Function, after_import, argument, replace, returning, wrap

_COLLECTIVES = """all_reduce reduce broadcast all_gather all_gather_into_tensor all_gather_single gather scatter
    reduce_scatter reduce_scatter_tensor reduce_scatter_single all_to_all all_to_all_single send
    recv isend irecv""".split()
_OF_OBJECTS = "all_gather_object gather_object broadcast_object_list scatter_object_list barrier".split()
_nccl_groups: dict[Any, Place] = {}  # with the place that made each; those that take host tensors too are left out


def install() -> None:
    if not (dist.is_available() and machine.has("cuda")):
        return
    for name in ("init_process_group", "new_group"):
        wrap(dist, name, _make_group)
    for name in (name for name in _COLLECTIVES if hasattr(dist, name)):
        wrap(dist, name, _communicate)
    for name in _OF_OBJECTS:
        wrap(dist, name, _communicate_objects)
    wrap(dist, "get_backend", lambda get, group=None: dist.Backend.NCCL if _nccl(group) else get(group))
    replace(dist, is_nccl_available=returning(True))
    replace(dist.utils, _get_stream=side_stream)
    wrap(DistributedDataParallel, "__init__", _build)
    for package in ("fsdp._fully_shard", "_composable.fsdp"):
        after_import(f"torch.distributed.{package}._fsdp_param_group", _refuse_sharding)
    # Its kernels are CUDA's alone. Each process then normalises by its own batch.
    replace(torch.nn.SyncBatchNorm, forward=torch.nn.modules.batchnorm._BatchNorm.forward)


def _refuse_sharding(module: Any) -> None:
    """It lays tensors over shared buffers in native code, where we lose their devices."""
    replace(module.FSDPParamGroup, __init__=lambda *_, **__: endings.refuse("`fully_shard`"))


def _nccl(group: Any) -> Place | None:
    return _nccl_groups.get(group or dist.group.WORLD)


def _make_group(make: Function, *args: Any, **kwargs: Any) -> Any:
    call = inspect.signature(make).bind(*args, **kwargs).arguments
    backend, is_first = call.get("backend"), make.__name__ == "init_process_group"
    is_nccl = str(backend).lower() in ("nccl", "cuda:nccl") or (backend is None and not is_first and _nccl(None))
    call = {name: value for name, value in call.items() if name not in ("device_id", "pg_options")}
    with unobserved():
        group = make(**call | {"backend": "gloo"})
    if is_first:
        # Gloo's threads need Python to let go of our mode, and abort the process if Python has ended by then.
        atexit.register(time.sleep, 0.2)
    if is_nccl:
        _nccl_groups[group or dist.group.WORLD] = faults.here()
    return group


def _communicate(collective: Function, *args: Any, **kwargs: Any) -> Any:
    values = [*args, *kwargs.values()]
    if is_watched() and (
        backend := _nccl(next((each for each in values if isinstance(each, dist.ProcessGroup)), None))
    ):
        for tensor in tensors_in(values):
            _require_gpu(tensor, collective.__name__, backend)
    name = collective.__name__
    with unobserved():
        if name.startswith(("all_gather_", "reduce_scatter_")):  # NCCL minds only the sizes, and gloo the shapes too
            args, kwargs = tree_map_only(Tensor, lambda tensor: tensor.reshape(-1), (args, kwargs))
        if name != "all_reduce" or not any(each is dist.ReduceOp.AVG for each in values):
            return collective(*args, **kwargs)
        # Older releases of gloo have no mean.
        tensor, group = argument(args, kwargs, 0, "tensor"), argument(args, kwargs, 2, "group")
        (work := collective(tensor, group=group, async_op=True)).wait()
        tensor.detach().copy_(tensor / dist.get_world_size(group))
        return work if argument(args, kwargs, 3, "async_op") else None


def _communicate_objects(collective: Function, *args: Any, **kwargs: Any) -> Any:
    kwargs = {name: value for name, value in kwargs.items() if name not in ("device", "device_ids")}
    with unobserved():
        return collective(*args, **kwargs)


def _require_gpu(tensor: Tensor, collective: str, backend: Place) -> None:
    if (tag := tag_of(tensor)).device is not CPU or not tag.route:
        return
    place = faults.here()
    message = wording.COLLECTIVE_ON_CPU.format(
        name=faults.described(tensor),
        born=faults.placed(tag).seen_from(place),
        collective=collective,
        backend=backend.seen_from(place),
    )
    steps = [(backend, "the back end is NCCL"), *faults.route(tag), (place, "this raises"), *faults.library_step()]
    error = RuntimeError("No backend type associated with device type cpu")
    faults.report("TDL406", message, place, steps, error=error)


def _build(build: Function, wrapper: Any, module: torch.nn.Module, *args: Any, **kwargs: Any) -> None:
    place = wrapped_at[wrapper] = faults.here()
    devices = argument(args, kwargs, 0, "device_ids")
    weight = next((each for each in weights_of(module) if isinstance(each, torch.nn.Parameter)), None)
    if weight is not None and (tag := tag_of(weight)).device is CPU:
        if devices:
            built = culprits.construction(module, tag)
            name = faults.name_of(module) or "the model"
            message = wording.WRAPPED_ON_CPU.format(name=name, built=built.seen_from(place))
            error = ValueError(
                "DistributedDataParallel device_ids and output_device arguments only work with single-device/"
                f"multiple-device GPU modules or CPU modules, but got device_ids {devices}"
            )
            faults.report("TDL404", message, place, [(built, "built on the CPU"), (place, "this raises")], error=error)
            module.to(machine.parsed(devices[0]))
        elif backend := _nccl(kwargs.get("process_group")):
            _require_gpu(weight, "DistributedDataParallel", backend)
    build(wrapper, module, *args, **kwargs)
