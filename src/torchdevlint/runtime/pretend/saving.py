"""A tensor keeps its device in a file, in a copy, and on its way to another process."""

from __future__ import annotations

import ast
import os
import threading
from multiprocessing.reduction import ForkingPickler
from types import FrameType
from typing import Any

import torch
from torch import Tensor, UntypedStorage
from torch.multiprocessing import reductions

from torchdevlint.findings import Severity, wording
from torchdevlint.runtime.pretend import faults, machine, placing
from torchdevlint.runtime.pretend.tags import CPU, PLAIN_TYPES, How, Tag, born, peek, put, put_on
from torchdevlint.runtime.trial import frames, syntax
from torchdevlint.runtime.trial.patching import Function, argument, replace, wrap

_PRIORITY = 9.37  # ahead of the CPU's; a tie with another library's would raise


class _Thread(threading.local):
    is_unportable = False  # the load that is under way


_thread = _Thread()
_savers: dict[str, object] = {}  # by path, the code that last saved to it


def install() -> None:
    torch.serialization.register_package(_PRIORITY, _location, _restore)
    wrap(torch, "load", _load)
    wrap(torch, "save", _save)
    wrap(UntypedStorage, "clone", lambda clone, storage: _tagged(clone(storage), storage.pretend_tag))
    wrap(torch.nn.Parameter, "__deepcopy__", lambda copy, *args: placing.copied(copy(*args)))
    wrap(UntypedStorage, "__deepcopy__", _copy_storage)
    replace(
        UntypedStorage, to=_move_storage, cuda=_storage_to_cuda, cpu=lambda storage: _move_storage(storage, device=CPU)
    )
    for kind in PLAIN_TYPES:
        ForkingPickler.register(kind, _share)


def _tagged(storage: UntypedStorage, tag: Tag | None) -> UntypedStorage:
    if tag is not None:
        put_on(storage, tag)
    return storage


def _copy_storage(copy: Function, storage: UntypedStorage, memo: Any) -> UntypedStorage:
    return _tagged(copy(storage, memo), storage.pretend_tag)


def _move_storage(storage: UntypedStorage, *, device: Any, non_blocking: bool = False) -> UntypedStorage:
    tag, device = storage.pretend_tag or born(How.LOADED, CPU), machine.resolve(device)
    return storage if tag.device is device else _tagged(storage.clone(), tag.then(How.MOVED, device))


def _storage_to_cuda(storage: UntypedStorage, device: Any = None, non_blocking: bool = False) -> UntypedStorage:
    return _move_storage(storage, device="cuda" if device is None else device)


def _location(storage: UntypedStorage) -> str | None:
    tag = getattr(storage, "pretend_tag", None)
    return str(tag.device) if tag and tag.on_gpu else None


def _restore(storage: UntypedStorage, location: str) -> UntypedStorage | None:
    if location == "cpu":
        return _tagged(storage, born(How.LOADED, CPU))
    if not location.startswith(("cuda", "mps")):
        return None
    place, message = faults.here(), wording.LOAD.format(function="torch.load")
    if not (machine.has("mps") if location.startswith("mps") else machine.is_available()):
        error = RuntimeError(
            "Attempting to deserialize object on a CUDA device but torch.cuda.is_available() is False. If you are "
            "running on a CPU-only machine, please use torch.load with map_location=torch.device('cpu')."
        )
        faults.report("TDL301", message, place, [(place, f"saved from {location}")], error=error)
        return _tagged(storage, born(How.LOADED, CPU if machine.has("cpu") else machine.gpu(0)))
    if _thread.is_unportable:
        faults.report("TDL301", message, place, [(place, f"saved from {location}")], severity=Severity.WARNING)
    return _tagged(storage, born(How.LOADED, machine.resolve(location)))


def _path(file: Any) -> str | None:
    file = getattr(file, "name", None) if hasattr(file, "read") else file
    return os.path.abspath(file) if isinstance(file, str | os.PathLike) else None


def _save(save: Function, *args: Any, **kwargs: Any) -> Any:
    if (path := _path(argument(args, kwargs, 1, "f"))) and (frame := frames.calling_user()):
        _savers[path] = frame.f_code
    return save(*args, **kwargs)


def _load(load: Function, *args: Any, **kwargs: Any) -> Any:
    """A function that reads back its own file will find the GPU that it wrote it from."""
    frame, path = frames.calling_user(), _path(argument(args, kwargs, 0, "f"))
    is_left_out = len(args) < 2 and "map_location" not in kwargs
    _thread.is_unportable = bool(
        frame and path and is_left_out and _savers.get(path) is not frame.f_code and not _has_other_branch(frame)
    )
    try:
        return load(*args, **kwargs)
    finally:
        _thread.is_unportable = False


def _has_other_branch(frame: FrameType) -> bool:
    around = syntax.enclosing(frame)
    choices = [node for node in around[-3:] if isinstance(node, ast.If | ast.Try)]
    tests = [node.test for node in around if isinstance(node, ast.If)]
    is_guarded = any({"cuda", "is_available"} <= set(syntax.names_in(test)) for test in tests)
    return is_guarded or any("map_location" in syntax.names_in(node) for node in [*choices, around[-1]])


def _share(tensor: Tensor) -> Any:
    tag, rebuild = peek(tensor), reductions.reduce_tensor(tensor)
    return (_receive, (tag.device.index, *rebuild)) if tag and tag.on_gpu else rebuild


def _receive(index: int, rebuild: Function, args: tuple[Any, ...]) -> Tensor:
    return put(rebuild(*args), born(How.FIRST_USED, machine.gpu(index)))
