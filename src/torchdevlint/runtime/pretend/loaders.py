"""Data loaders: `--steps`, and the line at which a batch comes out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from torch import Tensor
from torch.utils.data import DataLoader
from torch.utils.data.dataloader import _BaseDataLoaderIter

from torchdevlint.runtime.pretend import piles
from torchdevlint.runtime.pretend.tags import CPU, How, Tag, peek, put, unobserved
from torchdevlint.runtime.trial import frames, plan
from torchdevlint.runtime.trial.patching import Function, wrap

_DEPTH = 4


def install() -> None:
    wrap(_BaseDataLoaderIter, "__next__", _next_batch)
    for kind in (DataLoader, _BaseDataLoaderIter):
        # Frameworks validate and save when they reach the length.
        wrap(kind, "__len__", lambda length, loader: min(length(loader), plan.current.steps or length(loader)))


def _next_batch(produce: Function, batches: Any) -> Any:
    if frame := next(frames.running(frames.Owner.USER), None):
        piles.tick(frame)
    if plan.current.steps is not None and batches._num_yielded >= plan.current.steps:
        raise StopIteration
    batch = produce(batches)
    with unobserved():
        # Each member of a tuple is moved by itself, and a graph or a dictionary as a whole.
        for part, member in enumerate(batch if isinstance(batch, list | tuple) else [batch], 1):
            for tensor in _tensors(member, _DEPTH):
                if (tag := peek(tensor) or Tag(CPU, ())).device is CPU:
                    put(tensor, Tag(CPU, tag.route[:1]).then(How.FROM_LOADER, CPU, part))
    return batch


def _tensors(value: Any, depth: int) -> Iterator[Tensor]:
    if isinstance(value, Tensor):
        yield value
    elif depth:
        if not isinstance(value, list | tuple):
            value = (value if isinstance(value, Mapping) else getattr(value, "__dict__", {})).values()
        for member in value:
            yield from _tensors(member, depth - 1)
