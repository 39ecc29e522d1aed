"""The devices of the pretend machine, and the state that a driver keeps for them."""

from __future__ import annotations

import os
import threading
from functools import cache
from itertools import takewhile
from typing import Any

import torch

from torchdevlint.findings import wording
from torchdevlint.runtime.pretend import faults
from torchdevlint.runtime.pretend.tags import CPU, META, unobserved
from torchdevlint.runtime.trial import frames, journal, plan
from torchdevlint.runtime.trial.patching import Function

_VISIBLE = "CUDA_VISIBLE_DEVICES"


class _Thread(threading.local):
    current = 0


class _Driver:
    process: int | None = None  # in which it started
    started: frames.Stack = ()
    visible: int | None = None  # as the environment had it then
    late_setting: frames.Place | None = None


thread, _driver = _Thread(), _Driver()
is_hidden = False  # from code that would reach for the real GPU if it saw one


def has(kind: str) -> bool:
    return plan.current.machine == kind


def _listed() -> int | None:
    """The numbers may be those of a larger machine, so only their count matters."""
    if _driver.process is not None:
        return _driver.visible
    names = os.environ.get(_VISIBLE)
    return None if names is None else len(list(takewhile(_names_a_gpu, names.split(","))))


def _names_a_gpu(name: str) -> bool:
    return name.strip().isdigit() or name.startswith(("GPU-", "MIG-"))


def _limit() -> int | None:
    return min((each for each in (_listed(), plan.current.gpus) if each is not None), default=None)


def device_count() -> int:
    if not has("cuda"):
        return 0
    limit = _limit()
    return int(os.environ.get("LOCAL_WORLD_SIZE", "1")) if limit is None else limit


def is_available() -> bool:
    if os.environ.get("PYTORCH_NVML_BASED_CUDA_CHECK") != "1":
        _start_driver()
    return device_count() > 0 and not is_hidden


def is_initialized() -> bool:
    return _driver.process == os.getpid() and journal.has_remarked(journal.Topic.USED_GPU)


def _start_driver() -> None:
    if _driver.process is None:
        _driver.visible, _driver.process, _driver.started = _listed(), os.getpid(), frames.stack()


def on_putenv(putenv: Function, name: Any, value: Any) -> None:
    """It may be meant for a child process, so it is a fault only if this process goes on to use a GPU."""
    is_change = os.fsdecode(name) == _VISIBLE and os.fsdecode(value) != os.environ.get(_VISIBLE)
    is_users_start = any(frames.is_users(code) for code, _ in _driver.started[:1])
    if is_change and is_users_start and _driver.process == os.getpid() and frames.calling_user(frames.Owner.LIBRARY):
        _driver.late_setting = faults.here()
    putenv(name, value)


def use_cuda() -> None:
    _start_driver()
    if not device_count():
        _report_missing("CUDA", RuntimeError("No CUDA GPUs are available"))
    elif _driver.process != os.getpid():
        _report_fork()
    elif place := _driver.late_setting:
        _driver.late_setting, started = None, frames.place_of(_driver.started)
        message = wording.VISIBLE_TOO_LATE.format(started=started.seen_from(place))
        faults.report("TDL307", message, place, [(started, "CUDA starts"), (place, "too late")])
    journal.remark(journal.Topic.USED_GPU)


def _report_missing(kind: str, error: Exception) -> None:
    place, probe = faults.here(), "torch.cuda" if kind == "CUDA" else "torch.backends.mps"
    message = f"{place.quoted} needs {kind}, but this machine has none; guard it with `{probe}.is_available()`"
    faults.report("TDL304", message, place, faults.library_step(), error=error)


def _report_fork() -> None:
    place = faults.here()
    worker = "a loader's worker" if torch.utils.data.get_worker_info() else "a child process"
    message = wording.CUDA_IN_FORK.format(name=place.quoted, used=place.seen_from(place), worker=worker)
    error = RuntimeError(
        "Cannot re-initialize CUDA in forked subprocess. To use CUDA with multiprocessing, you must use the 'spawn' "
        "start method"
    )
    steps = [(frames.place_of(_driver.started), "CUDA starts in the parent"), (place, "uses CUDA in the child")]
    faults.report("TDL407", message, place, steps, error=error)


@cache
def gpu(index: int) -> torch.device:
    with unobserved():
        return torch.device(plan.current.machine, index)


def parsed(device: Any) -> torch.device:
    if isinstance(device, torch.device):
        return device
    with unobserved():
        if isinstance(device, str | bytes):
            return torch.device(device)
        return torch.device("mps" if has("mps") else "cuda", int(device))


def resolve(device: Any) -> torch.device:
    """The one object for that device. A GPU that this machine lacks is reported, and another takes its place."""
    device = parsed(device)
    kind = device.type
    if kind == "cuda":
        use_cuda()
    elif kind != "mps":
        return {"cpu": CPU, "meta": META}.get(kind, device)
    elif has("mps"):
        journal.remark(journal.Topic.USED_GPU)
    else:
        _report_missing("MPS", RuntimeError("PyTorch is not linked with support for mps devices"))
    if not device_count():
        return gpu(0) if has("mps") else CPU
    index, limit = thread.current if device.index is None else device.index, _limit()
    if limit is not None and index >= limit:
        place = faults.here()
        message = f"GPU {index} does not exist: there are {limit}, numbered from 0; use an index below {limit}"
        error = RuntimeError("CUDA error: invalid device ordinal")
        faults.report("TDL108", message, place, cause=("no such GPU", index), error=error)
    return gpu(index)


def is_pretended(device: torch.device) -> bool:
    return device.type in ("cpu", "cuda", "mps")


def exchange_device(index: int) -> int:
    if index < 0:
        return -1
    previous, thread.current = thread.current, resolve(f"cuda:{index}").index or 0
    return previous


def current_device() -> int:
    use_cuda()
    return thread.current
