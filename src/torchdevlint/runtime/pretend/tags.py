"""Where a tensor pretends to be, and how it got there.

Every tensor is really on the CPU. Its tag lies on its storage, which views and parameters share, and goes with it.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from enum import Enum
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.utils.weak import WeakIdKeyDictionary

from torchdevlint.runtime.trial import frames

CPU, META = torch.device("cpu"), torch.device("meta")
PLAIN_TYPES = (Tensor, torch.nn.Parameter)
_MOST_MOVES = 6
storage_of = torch._C.TensorBase.untyped_storage
unobserved = torch._C.DisableTorchFunction  # a context in which calls go straight to torch


class How(Enum):
    MADE = "made on {}"
    FIRST_USED = "first used here, on {}"
    LOADED = "loaded onto {}"
    FROM_LOADER = "comes from the loader on {}"
    MOVED = "moved to {}"
    MOVED_TO_CURRENT = "moved to the current GPU, {}"
    CAST = "cast to a type of {}"
    DISCARDED = "the moved copy is discarded, and it stays on {}"


class Station(NamedTuple):
    how: How
    device: torch.device
    stack: frames.Stack
    part: int = 0  # tells the members of a batch apart


class Tag(NamedTuple):
    device: torch.device  # one object for each device, so that `is` compares them
    route: tuple[Station, ...]  # its birth, then its last moves; empty if the device is a guess, which never fails

    def then(self, how: How, device: torch.device, part: int = 0) -> Tag:
        route = (*self.route, Station(how, device, frames.stack(), part))
        return Tag(device, route if len(route) <= _MOST_MOVES + 1 else (route[0], *route[2:]))

    @property
    def on_gpu(self) -> bool:
        return self.device is not CPU and self.device is not META


class _Backward:
    device = CPU  # of the loss that is being back-propagated
    releases = 0  # the calls so far that freed their graph's activations


backward = _Backward()
on_placing: list[Callable[[Any, Tag], None]] = []  # each is given the storage
torch.UntypedStorage.pretend_tag = None
_host_devices: deque[tuple[torch.device, Tag]] = deque(maxlen=32)
_without_storage = WeakIdKeyDictionary()


class _Holder:
    pretend_tag: Tag | None = None


def born(how: How, device: torch.device) -> Tag:
    return Tag(device, (Station(how, device, frames.stack()),))


def device_of(tag: Tag, real: torch.device) -> torch.device:
    if tag.on_gpu and real == CPU:
        return tag.device
    _host_devices.append((real, tag))
    return real


def followed(device: object) -> Tag | None:
    """The tag of the CPU tensor that was just asked for this device. What follows a stray is the same stray."""
    return next((tag for given, tag in tuple(_host_devices) if given is device and tag.device is CPU), None)


def holders(tensor: Tensor) -> list[Any]:
    """What carries its tag: its storage, or those of its parts."""
    with unobserved():
        if torch._C._functorch.is_functorch_wrapped_tensor(tensor):
            return holders(torch._C._functorch.get_unwrapped(tensor))
        if hasattr(tensor, "__tensor_flatten__"):
            parts = [getattr(tensor, name) for name in tensor.__tensor_flatten__()[0]]
            parts = [part for part in parts if isinstance(part, Tensor)]
        elif tensor.layout is torch.sparse_coo:
            parts = [tensor._values(), tensor._indices()]
        elif tensor.layout in (torch.sparse_csr, torch.sparse_bsr):
            parts = [tensor.values(), tensor.crow_indices(), tensor.col_indices()]
        elif tensor.layout in (torch.sparse_csc, torch.sparse_bsc):
            parts = [tensor.values(), tensor.ccol_indices(), tensor.row_indices()]
        else:
            parts = []
        try:
            return [holder for part in parts for holder in holders(part)] or [storage_of(tensor)]
        except RuntimeError:
            return [_without_storage.setdefault(tensor, _Holder())]


def peek(tensor: Tensor) -> Tag | None:
    tag: Tag | None
    try:
        tag = (storage_of(tensor) if type(tensor) in PLAIN_TYPES else holders(tensor)[0]).pretend_tag
    except RuntimeError:
        tag = holders(tensor)[0].pretend_tag
    return tag


def tag_of(tensor: Tensor) -> Tag:
    """A tensor that we did not see being made is on the CPU, unless autograd made it."""
    if (tag := peek(tensor)) is None:
        if torch._C._current_graph_task_id() != -1:
            tag = Tag(backward.device, ())
        else:
            with unobserved():
                tag = born(How.FIRST_USED, META if tensor.is_meta else CPU)
        put(tensor, tag)
    return tag


def put(tensor: Tensor, tag: Tag) -> Tensor:
    for holder in holders(tensor):
        put_on(holder, tag)
    return tensor


def put_new(result: Any, tag: Tag) -> Any:
    """Tags the tensors in `result` that have no tag. One that shares an operand's memory keeps that operand's."""
    if type(result) is Tensor:
        try:
            if (storage := storage_of(result)).pretend_tag is None:
                put_on(storage, tag)
            return result
        except RuntimeError:
            pass
    if isinstance(result, Tensor):
        for holder in holders(result):
            if holder.pretend_tag is None:
                put_on(holder, tag)
    elif isinstance(result, tuple | list):
        for each in result:
            put_new(each, tag)
    return result


def put_apart(tensor: Tensor, tag: Tag) -> Tensor:
    """The tensor with this tag, or a copy if its memory is on another device. Autograd shares one across a move."""
    known = peek(tensor)
    if known is not None and known.device is not tag.device:
        with unobserved():
            tensor = tensor.clone()
    return put(tensor, tag)


def put_on(holder: Any, tag: Tag) -> None:
    holder.pretend_tag = tag
    for observe in on_placing:
        observe(holder, tag)


def tensors_in(values: Iterable[Any], found: list[Tensor] | None = None) -> list[Tensor]:
    found = [] if found is None else found
    for value in values:
        if isinstance(value, Tensor):
            found.append(value)
        elif isinstance(value, tuple | list):
            tensors_in(value, found)
    return found


def moved_leaf(tensor: Tensor) -> Tensor | None:
    """The trainable tensor of which this is the moved copy."""
    node = tensor.grad_fn
    if node is None or node.name() != "ToCopyBackward0":
        return None
    leaf = getattr(node.next_functions[0][0], "variable", None)
    is_moved = any(each.how in (How.MOVED, How.MOVED_TO_CURRENT) for each in tag_of(tensor).route[-1:])
    return leaf if leaf is not None and is_moved and tag_of(leaf).device is not tag_of(tensor).device else None


def weights_of(module: torch.nn.Module) -> list[Tensor]:
    return [*torch.nn.Module.parameters(module), *torch.nn.Module.buffers(module)]


def is_watched() -> bool:
    """False inside one of torch's own functions, which see every tensor on the CPU and whose results we tag."""
    return bool(torch._C._is_torch_function_mode_enabled())
