"""Puts the pretend GPU into a torch that has just been imported."""

from __future__ import annotations

import ctypes
import os
import threading
from typing import Any

import torch
import torch.utils.checkpoint

from torchdevlint.runtime.pretend import (
    cuda_api,
    distributed,
    exporting,
    gradients,
    legacy,
    loaders,
    machine,
    modules,
    optimizers,
    replicas,
    saving,
    tags,
    traces,
    wrappers,
)
from torchdevlint.runtime.pretend.mode import MODE, watching
from torchdevlint.runtime.trial import frames
from torchdevlint.runtime.trial.patching import Function, wrap

_untrack = ctypes.PYFUNCTYPE(None, ctypes.py_object)(("PyObject_GC_UnTrack", ctypes.pythonapi))
_PARTS = (cuda_api, legacy, saving, gradients, optimizers, modules, loaders, replicas, wrappers, distributed, traces)


def install() -> None:
    if torch.__version__ < "2.13":
        tags.on_placing.append(_hide_from_collector)
    for part in (*_PARTS, exporting):
        part.install()
    wrap(os, "putenv", machine.on_putenv)
    # Torch keeps its modes for each thread, and leaves ours while it handles `backward`.
    wrap(threading.Thread, "_bootstrap_inner", _watched)
    wrap(torch.autograd, "_engine_run_backward", _watched)
    wrap(torch._library.custom_ops.CustomOpDef, "register_kernel", _register_watched)
    # Only one of the two passes that it compares is in our sight.
    checks = torch.utils.checkpoint._allowed_determinism_checks_to_fns
    checks["default"] = lambda tensor: {"shape": tensor.shape, "dtype": tensor.dtype}
    MODE.__enter__()


def _hide_from_collector(storage: object, _: tags.Tag) -> None:
    """These releases let it empty a storage's attributes while a tensor still uses the storage."""
    if isinstance(storage, torch.UntypedStorage):
        _untrack(storage)


def _register_watched(register: Function, operator: Any, device_types: Any, fn: Function | None = None) -> Any:
    def decorate(kernel: Function) -> Function:
        register(operator, device_types)(watching()(kernel) if frames.calling_user(frames.Owner.LIBRARY) else kernel)
        return kernel

    return decorate(fn) if fn else decorate


def _watched(function: Function, *args: Any, **kwargs: Any) -> Any:
    with watching():
        return function(*args, **kwargs)
