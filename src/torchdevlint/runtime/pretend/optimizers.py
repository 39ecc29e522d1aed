"""Optimizers whose model moves after they are built, or that are given a moved copy."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from torch.optim import Optimizer
from torch.optim.optimizer import register_optimizer_step_pre_hook
from torch.utils.weak import WeakIdKeyDictionary

from torchdevlint.findings import wording
from torchdevlint.runtime.pretend import faults, traces
from torchdevlint.runtime.pretend.tags import moved_leaf, tag_of, unobserved
from torchdevlint.runtime.trial import frames
from torchdevlint.runtime.trial.frames import Place
from torchdevlint.runtime.trial.patching import Function, wrap


@dataclass
class _Life:
    built: Place
    state_made: Place | None = None
    moved: Place | None = None  # its model
    orphans: frozenset[int] = frozenset()  # parameters that the model has given up, by identity
    has_stepped: bool = False


_lives = WeakIdKeyDictionary()


def install() -> None:
    wrap(Optimizer, "add_param_group", _add_group)
    wrap(Optimizer, "load_state_dict", _load_state)
    for name in ("to", "cuda", "cpu", "to_empty", "load_state_dict"):
        wrap(torch.nn.Module, name, _change_module)
    register_optimizer_step_pre_hook(_before_step)
    torch._C._group_tensors_by_device_and_dtype = _grouped


def history(optimizer: Optimizer) -> tuple[Place | None, Place | None]:
    """Where it got its state, and where its model last moved."""
    life = _lives.get(optimizer)
    return (life.state_made or life.built, life.moved) if life else (None, None)


def _parameters(optimizer: Optimizer) -> list[Tensor]:
    return [parameter for group in optimizer.param_groups for parameter in group["params"]]


def _add_group(add: Function, optimizer: Optimizer, param_group: Any) -> None:
    place = _lives.setdefault(optimizer, _Life(faults.here())).built
    given = param_group.get("params") if isinstance(param_group, dict) else None
    for tensor in given if isinstance(given, list) else ():
        with unobserved():
            if isinstance(tensor, Tensor) and not tensor.retains_grad and moved_leaf(tensor) is not None:
                moved = faults.placed(tag_of(tensor))
                message = wording.COPY_IN_OPTIMIZER.format(name=faults.described(tensor), moved=moved.seen_from(place))
                error = ValueError("can't optimize a non-leaf Tensor")
                steps = [(moved, "this copy is no leaf")]
                faults.report("TDL203", message, place, steps, cause=faults.cause_at(moved), error=error)
                tensor.detach_().requires_grad_()
    add(optimizer, param_group)


def _load_state(load: Function, optimizer: Optimizer, *args: Any, **kwargs: Any) -> Any:
    if life := _lives.get(optimizer):
        life.state_made = faults.here()
    return load(optimizer, *args, **kwargs)


def _change_module(change: Function, module: torch.nn.Module, *args: Any, **kwargs: Any) -> Any:
    if not frames.calling_user():  # a framework that moves the model sees to its optimizer too
        return change(module, *args, **kwargs)
    with unobserved():
        before = [(parameter, tag_of(parameter).device) for parameter in module.parameters()]
    result = change(module, *args, **kwargs)
    with unobserved():
        kept = {id(parameter) for parameter in module.parameters()}
        changed = {id(each) for each, device in before if id(each) not in kept or tag_of(each).device is not device}
    if changed:
        traces.note_leaving(module)
        for optimizer, life in list(_lives.items()):
            if held := changed.intersection(map(id, _parameters(optimizer))):
                life.moved, life.orphans = faults.here(), life.orphans | (held - kept)
    return result


def _before_step(optimizer: Optimizer, args: Any, kwargs: Any) -> None:
    if (life := _lives.get(optimizer)) is None:
        return
    # A move that keeps the parameters does no harm, as this very step shows.
    if life.moved and life.orphans and not life.orphans.isdisjoint(map(id, _parameters(optimizer))):
        message = (
            f"the model gets new parameters after its optimizer is built ({life.built.seen_from(life.moved)}), "
            "which goes on to train the old ones; build the optimizer afterwards"
        )
        steps = [(life.built, "the optimizer is built"), (life.moved, "the parameters are replaced")]
        faults.report("TDL201", message, life.moved, steps)
    life.orphans = frozenset()
    if not life.has_stepped and not optimizer.state:
        life.state_made = faults.here()
    life.has_stepped = True


def _grouped(columns: list[list[Any]], with_indices: bool = False) -> dict[Any, tuple[list[list[Any]], list[int]]]:
    """Torch's own would group them by their real device."""
    groups: dict[Any, tuple[list[list[Any]], list[int]]] = {}
    with unobserved():
        for index, first in enumerate(columns[0]):
            key = (tag_of(first).device, first.dtype)
            grouped, indices = groups.get(key) or groups.setdefault(key, ([[] for _ in columns], []))
            for members, column in zip(grouped, columns, strict=True):
                if column:
                    members.append(column[index])
            if with_indices:
                indices.append(index)
    return groups
