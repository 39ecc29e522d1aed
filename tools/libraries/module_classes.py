"""Which module classes of other libraries hold tensors, found by building them and calling them unmoved."""

from __future__ import annotations

import importlib
import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from unittest.mock import MagicMock

import torch
from torch import nn
from torch.nn.modules.module import register_module_buffer_registration_hook as on_buffer
from torch.nn.modules.module import register_module_parameter_registration_hook as on_parameter
from torch.utils._pytree import tree_map_only

from tests.execution.oracle.outcome import DEVICE_ERROR

from .module_samples import Options, constructor_options, inputs

# Package -> the subpackages whose names are public too.
PACKAGES = {
    "diffusers": "",
    "timm": "layers loss models",
    "torch_geometric.explain": "algorithm",
    "torch_geometric.nn": "aggr conv dense kge models norm pool",
    "torchaudio.models": "",
    "torchaudio.transforms": "",
    "torchmetrics": "aggregation audio classification clustering image nominal regression retrieval segmentation text",
    "torchvision.models": "detection optical_flow quantization segmentation video",
    "torchvision.ops": "",
}
# Many classes of these work unmoved, so only a failing call counts.
CALLED = ("torchaudio.transforms", "torchmetrics")
# These would download a model, or take minutes over the samples.
NEVER_BUILT = frozenset(
    """ARNIQA BERTScore DeepImageStructureAndTextureSimilarity DeepNoiseSuppressionMeanOpinionScore
    FrechetInceptionDistance InceptionScore InfoLM KernelInceptionDistance LearnedPerceptualImagePatchSimilarity
    MemorizationInformedFrechetInceptionDistance NonIntrusiveSpeechQualityAssessment PerceptualPathLength
    Deemphasis DunnIndex""".split()
)
# Their compiled parts need a CUDA build of torch, and no constructor uses them.
COMPILED_PARTS = ("torchvision._meta_registrations", "torchaudio._extension")
MOST_ELEMENTS = 1_000_000


class LargeModelError(Exception):
    """Ends a constructor that has shown enough."""


def prepare() -> None:
    """Stands in for what the libraries ask of a CUDA build when they are imported, and cuts the network."""
    for part in COMPILED_PARTS:
        sys.modules.setdefault(part, MagicMock(_IS_TORCHAUDIO_EXT_AVAILABLE=False))
    torch.__config__.show = str
    sys.addaudithook(refuse_network)


def refuse_network(event: str, _arguments: tuple[object, ...]) -> None:
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise RuntimeError("a constructor must not download anything")


def public_classes(package: str) -> Iterator[tuple[str, type]]:
    library = package.partition(".")[0]
    for path in (package, *(f"{package}.{part}" for part in PACKAGES[package].split())):
        module = importlib.import_module(path)
        for name in dir(module):
            if name.startswith("_") or name in NEVER_BUILT:
                continue
            if library == "diffusers" and not hasattr(importlib.import_module("diffusers.models"), name):
                continue
            kind = getattr(module, name)
            if isinstance(kind, type) and issubclass(kind, nn.Module) and kind.__module__.startswith(library):
                yield name, kind


def held_devices(kind: type, options: Options) -> set[str] | None:
    """Where the tensors of a new instance are. None if the constructor fails before it has made one."""
    made: list[torch.Tensor] = []

    def note(_module: nn.Module, _name: str, tensor: torch.Tensor | None) -> None:
        if tensor is not None:
            made.append(tensor)
        if sum(each.numel() for each in made if not nn.parameter.is_lazy(each)) > MOST_ELEMENTS:
            raise LargeModelError

    try:
        with on_parameter(note), on_buffer(note):
            module = kind(**options)
    except Exception:
        return {tensor.device.type for tensor in made} or None
    held = [*module.parameters(), *module.buffers()]
    if held and not any(nn.parameter.is_lazy(tensor) or tensor.dim() for tensor in held):
        return {"anywhere"}  # 0-dim CPU tensors mix with any device
    return {tensor.device.type for tensor in held}


def call_error(kind: type, options: Options, method: str, arguments: tuple[Any, ...], device: str) -> str | None:
    try:
        getattr(kind(**options), method)(*tree_map_only(torch.Tensor, lambda t: t.to(device, copy=True), arguments))
    except Exception as error:
        return str(error)
    return None


def fails_unmoved(kind: type) -> bool:
    """Whether every call that works on the CPU fails for its device with inputs on the GPU, and there is one."""
    methods = ("forward", "update") if hasattr(kind, "add_state") else ("forward",)
    errors = [
        call_error(kind, options, method, arguments, "cuda")
        for options in constructor_options(kind)
        for arguments in inputs()
        if call_error(kind, options, "forward", arguments, "cpu") is None
        for method in methods
    ]
    return bool(errors) and all(error and DEVICE_ERROR.search(error) for error in errors)


def has_weights(kind: type, package: str) -> bool:
    if package in CALLED and fails_unmoved(kind):
        return True
    for options in constructor_options(kind):
        if (devices := held_devices(kind, options)) is not None:
            return devices == {"cpu"} and package not in CALLED
    return False


def probe(package: str) -> set[str]:
    verdicts: dict[str, set[bool]] = defaultdict(set)
    for name, kind in dict.fromkeys(public_classes(package)):
        torch.manual_seed(0)
        verdicts[name].add(has_weights(kind, package))
    return {name for name, found in verdicts.items() if all(found)}
