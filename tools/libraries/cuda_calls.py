"""Which `torch.cuda` calls raise without CUDA. Run it in a process that has no pretend GPUs; it prints JSON."""

from __future__ import annotations

import inspect
import json
import re
import warnings
from collections.abc import Callable

import torch

# Raised by a check that a CUDA build without a GPU fails too.
NO_DEVICE = re.compile(r"not compiled with CUDA|requires CUDA support")
NOT_COMPILED_IN = re.compile(r"dummy base class|has no attribute '_cuda_")
# These stop at a missing binding here, but in a CUDA build they start CUDA or reject the index of a missing device.
# `memory_summary` finds no statistics in either build.
NEED_A_DEVICE_TOO = frozenset(
    """set_device reset_peak_memory_stats reset_max_memory_allocated reset_max_memory_cached
    reset_accumulated_memory_stats memory_summary""".split()
)
ARGUMENTS: dict[str, object] = {
    "callables": torch.relu,
    "debug_mode": "default",
    "fraction": 0.5,
    "new_state": torch.get_rng_state(),
    "new_states": [],
    "obj": torch.ones(1),
    "sample_args": (torch.ones(1),),
    "stream": None,
}


def failure(function: Callable[..., object]) -> str | None:
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:
        parameters = []
    required = [p.name for p in parameters if p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD]
    try:
        function(*(ARGUMENTS.get(name, 0) for name in required))
    except Exception as error:
        return str(error)
    return None


def main() -> None:
    warnings.simplefilter("ignore")
    needs_device, needs_build = [], []
    for name in sorted(set(torch.cuda.__all__)):
        function = getattr(torch.cuda, name)
        if not callable(function) or name.endswith(("Tensor", "Storage")) or (error := failure(function)) is None:
            continue
        if NO_DEVICE.search(error) or name in NEED_A_DEVICE_TOO:
            needs_device.append(f"torch.cuda.{name}")
        elif NOT_COMPILED_IN.search(error):
            needs_build.append(f"torch.cuda.{name}")
    print(json.dumps([needs_device, needs_build]))


if __name__ == "__main__":
    main()
