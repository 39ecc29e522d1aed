"""Plausible arguments for the constructors and calls of other libraries' modules."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from functools import cache
from typing import Any

import torch
from torch import nn

Options = dict[str, Any]

SIZES = (4, 32)
# Given wherever they are accepted. With its default rates, which are equal, `Resample` does nothing.
ALWAYS: Options = {"orig_freq": 16000, "new_freq": 8000, "num_classes": 4, "num_labels": 4}
BY_NAME: Options = {
    "aggregators": ["mean"],
    "beta": 1.0,
    "deg": torch.ones(4),
    "edge_index": torch.tensor([[0, 1], [1, 0]]),
    "kernel_size": 3,
    "metadata": (["a"], [("a", "to", "a")]),
    "num_layers": 2,
    "sample_rate": 16000,
    "scalers": ["identity"],
}
TASKS = ("binary", "multiclass", "multilabel")


def parameters(kind: type) -> list[inspect.Parameter]:
    """The constructor's, with those of the bases that it passes `**kwargs` on to."""
    found: dict[str, inspect.Parameter] = {}
    for base in kind.__mro__:
        if base is nn.Module:
            break
        if constructor := vars(base).get("__init__") or vars(base).get("__new__"):
            own = list(inspect.signature(constructor).parameters.values())[1:]
            named = [p for p in own if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)]
            found = {p.name: p for p in named if not found or p.default is not p.empty} | found
            if not any(p.kind is p.VAR_KEYWORD for p in own):
                break
    return list(found.values())


def guess(parameter: inspect.Parameter, size: int) -> object:
    if parameter.name in BY_NAME:
        return BY_NAME[parameter.name]
    annotation = str(parameter.annotation).lower().removeprefix("typing.").removeprefix("<class '")
    if annotation.startswith(("list", "tuple", "sequence")):
        return [size] * (2 if annotation.startswith("tuple") else 4)
    if "module" in annotation or "callable" in annotation:
        return nn.Identity()
    return {"float": 0.5, "bool": False, "torch.tensor": torch.ones(size, size)}.get(annotation.rstrip("'>"), size)


def constructor_options(kind: type) -> Iterator[Options]:
    """For a metric that takes a task, one for each; otherwise alternatives, in case a size does not suit."""
    accepted = parameters(kind)
    names = {p.name for p in accepted}
    for size in SIZES:
        options = {p.name: guess(p, size) for p in accepted if p.default is p.empty}
        options |= {name: value for name, value in ALWAYS.items() if name in names}
        if "task" in names:
            yield from (options | {"task": task} for task in TASKS)
            return
        yield options


@cache
def inputs() -> list[tuple[Any, ...]]:
    torch.manual_seed(0)
    labels, scores = torch.arange(8) % 4, torch.rand(8, 4).softmax(1)
    values, images, spectrum = torch.rand(8), torch.rand(2, 3, 48, 48), torch.rand(1, 201, 20)
    return [
        (values,),
        (values, labels % 2),
        (values, values.flip(0)),
        (scores, labels),
        (scores, (scores > 0.25).long()),
        (scores, scores.flip(0)),
        (labels, labels.flip(0)),
        (scores[None], labels[None]),
        (images,),
        (images, images.flip(0)),
        (torch.rand(1, 4000),),
        (spectrum,),
        (spectrum.to(torch.complex64),),
        (spectrum[:, :128],),
    ]
