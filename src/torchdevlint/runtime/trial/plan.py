"""What the user asked of a run. It reaches every process of the program through the environment."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from typing import NamedTuple

VARIABLE = "TORCHDEVLINT_TRIAL"
MACHINES = ("cuda", "mps", "cpu")


class Plan(NamedTuple):
    folder: str = ""  # of the journal and the scratch copy
    machine: str = "cuda"
    gpus: int | None = None  # None: one, and any other that the program names
    steps: int | None = None
    fail_fast: bool = False
    diverts_writes: bool = False
    project: str = "."  # where the command was given

    def environment(self, base: Mapping[str, str]) -> dict[str, str]:
        """Makes every Python that starts under it join the run."""
        boot = os.path.join(os.path.dirname(__file__), "boot")
        search_path = dict.fromkeys([boot, *filter(None, base.get("PYTHONPATH", "").split(os.pathsep))])
        return {
            **base,
            VARIABLE: json.dumps(self),
            "PYTHONPATH": os.pathsep.join(search_path),
            "USE_HUB_KERNELS": "NO",  # or transformers would fetch CUDA kernels for its layers
        }


current = Plan()


def inherited() -> Plan:
    return Plan(*json.loads(os.environ[VARIABLE]))
