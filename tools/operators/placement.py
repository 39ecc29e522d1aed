"""Runs a call with its operands in chosen places, and says what a row of the table predicts for them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import torch

from tests.execution.oracle.outcome import Verdict, classify

from .samples import Call, tensors_in

STRICT, EXEMPTS_SCALARS = "s", "e"


class Place(NamedTuple):
    device: str
    zero_dim: bool = False  # False leaves the sample's shape alone


GPU, SECOND_GPU, CPU = Place("cuda:0"), Place("cuda:1"), Place("cpu")
GPU_SCALAR, CPU_SCALAR = Place("cuda:0", True), Place("cpu", True)


class Trial(NamedTuple):
    verdict: Verdict
    operands: tuple[tuple[str, Place], ...]  # by parameter, with the rank that each really had
    result_devices: frozenset[str]


def gpus_needed(places: Iterable[Place]) -> int:
    return 2 if SECOND_GPU in places else 1


def try_places(call: Call, places: Mapping[int, Place]) -> Trial:
    tensors, operands = {}, []
    for index, tensor in call.copies().items():
        device, zero_dim = places[index]
        tensors[index] = (tensor.flatten()[0].clone() if zero_dim else tensor).to(device)
        operands.append((call.owners[index], Place(device, tensors[index].dim() == 0)))
    torch.manual_seed(0)
    try:
        results = tensors_in(call.run(tensors))
    except Exception as error:
        return Trial(classify(error, pretend=True), tuple(operands), frozenset())
    return Trial(Verdict.RAN, tuple(operands), frozenset(str(tensor.device) for tensor in results))


def common_devices(classes: Mapping[str, str], trial: Trial) -> set[str]:
    """The devices that the row says must be one. More than one is a predicted failure."""
    return {
        place.device
        for name, place in trial.operands
        if name in classes and not (classes[name] == EXEMPTS_SCALARS and place == CPU_SCALAR)
    }
