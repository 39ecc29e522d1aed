"""Chooses between real and pretend GPUs, and starts the pretend ones."""

import importlib.metadata
import importlib.util
import os
import shutil
import subprocess
import sys
from functools import cache

from . import shim

PINNED_TORCH = "2.13."
PRETEND_GPUS = 2  # or ORACLE_GPUS, to rehearse a smaller machine


class NoMachineError(Exception):
    """Neither real nor pretend GPUs can be had; the message says why."""


def is_cuda_build():
    version_file = (shim.package_folder("torch") / "version.py").read_text()
    return not any(line.startswith("cuda") and line.endswith("None") for line in version_file.splitlines())


@cache
def gpu_count():
    if importlib.util.find_spec("torch") is None:
        raise NoMachineError("torch is not installed")
    if is_cuda_build():
        # Asked in another process, since a process that has started CUDA cannot fork.
        question = [sys.executable, "-c", "import torch; print(torch.cuda.device_count())"]
        if count := int(subprocess.run(question, capture_output=True, text=True, check=True).stdout):
            return count
        raise NoMachineError("there is no GPU, and pretend GPUs need the CPU-only build of torch")
    if not (version := importlib.metadata.version("torch")).startswith(PINNED_TORCH):
        raise NoMachineError(f"pretend GPUs need torch {PINNED_TORCH}x, not {version}")
    if sys.platform != "linux":
        raise NoMachineError("pretend GPUs need Linux")
    if shutil.which(shim.COMPILER) is None:
        raise NoMachineError(f"pretend GPUs need the C++ compiler {shim.COMPILER}")
    if (count := os.environ.get("ORACLE_GPUS") or str(PRETEND_GPUS)) not in ("1", "2"):
        raise NoMachineError(f"ORACLE_GPUS must be 1 or 2, not {count}")
    return int(count)


def start():
    """Give this process GPUs. Call it before importing torch. Returns the pretend driver, or None on real CUDA."""
    gpus = gpu_count()
    if is_cuda_build():
        return None
    library = shim.load()
    from . import kernels, python_api
    from .driver import Driver

    driver = Driver(library, gpus)
    kernels.register(driver)
    python_api.patch(driver)
    return driver
