"""Which classes of `torch.nn` hold tensors, and which options decide it."""

from __future__ import annotations

import inspect
from itertools import product

from torch import nn

Switch = tuple[str, int, bool]

ARGUMENTS: dict[str, object] = {"cutoffs": [2], "num_layers": 1, "unflattened_size": (2, 2)}
# Stacks of copies of a layer that they are given.
STACKED = {"encoder_layer": nn.TransformerEncoderLayer, "decoder_layer": nn.TransformerDecoderLayer}


def layer_classes() -> dict[str, type[nn.Module]]:
    return {name: kind for name, kind in vars(nn).items() if isinstance(kind, type) and issubclass(kind, nn.Module)}


def parameters(kind: type[nn.Module]) -> list[inspect.Parameter]:
    # The recurrent layers pass `*args` on to a base that takes a mode first.
    if issubclass(kind, nn.RNNBase) and kind is not nn.RNNBase:
        return list(inspect.signature(nn.RNNBase).parameters.values())[1:]
    return [p for p in inspect.signature(kind).parameters.values() if p.kind is p.POSITIONAL_OR_KEYWORD]


def holds_tensors(kind: type[nn.Module], **options: bool) -> bool:
    required = [p.name for p in parameters(kind) if p.default is p.empty]
    arguments = [STACKED[name](4, 2) if name in STACKED else ARGUMENTS.get(name, 4) for name in required]
    sized = {"output_size": 2} if kind.__name__.startswith("Fractional") else {}
    layer = kind(*arguments, **sized, **options)
    return bool([*layer.parameters(), *layer.buffers()])


def weighted_layers() -> set[str]:
    # The first two are bases, and the last holds only what it wraps.
    unbuildable = ("RNNBase", "RNNCellBase", "DataParallel")
    return {name for name, kind in layer_classes().items() if name not in unbuildable and holds_tensors(kind)}


def switches(kind: type[nn.Module]) -> tuple[Switch, ...]:
    flags = [(p.name, position, p.default) for position, p in enumerate(parameters(kind)) if type(p.default) is bool]
    names = [name for name, _, _ in flags]
    found = tuple(flag for flag in flags if holds_tensors(kind, **{name: name == flag[0] for name in names}))
    for values in product((False, True), repeat=len(names)):
        options = dict(zip(names, values, strict=True))
        if holds_tensors(kind, **options) != any(options[name] for name, _, _ in found):
            raise ValueError(f"no switches explain {kind.__name__} with {options}")
    return found


def weight_switches() -> dict[str, tuple[Switch, ...]]:
    return {name: found for name, kind in layer_classes().items() if "Norm" in name and (found := switches(kind))}
