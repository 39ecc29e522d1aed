"""Captured and compiled code: devices that a trace or an export bakes in, and what runs out of our sight."""

from __future__ import annotations

import contextlib
import re
import threading
from collections.abc import Iterator
from typing import Any, NamedTuple

import torch
from torch.utils.weak import WeakIdKeyDictionary

from torchdevlint.findings import wording
from torchdevlint.runtime.pretend import faults, machine
from torchdevlint.runtime.pretend.tags import CPU, Tag, followed, put_new, tag_of, tensors_in, unobserved, weights_of
from torchdevlint.runtime.trial import endings, frames, journal
from torchdevlint.runtime.trial.frames import Place
from torchdevlint.runtime.trial.patching import Function, wrap

_NAMES_A_GPU = re.compile("cuda|nvidia", re.IGNORECASE)


class _Capture(NamedTuple):
    name: str
    place: Place
    frozen: dict[Place, torch.device]  # where it copied a tensor's device, which matters only if it is taken elsewhere


class _Thread(threading.local):
    capture: _Capture | None = None


_thread = _Thread()
_captures = WeakIdKeyDictionary()


def install() -> None:
    for name in ("trace", "trace_module"):
        wrap(torch.jit, name, _trace)
    wrap(torch.jit, "save", _leave)
    wrap(torch.jit, "load", _load)
    for kind in (torch.jit.TopLevelTracedModule, torch._C.ScriptFunction):
        wrap(kind, "save", _leave)
        wrap(kind, "__call__", _call_trace)
    for kind in (torch._C.ScriptFunction, torch._C.ScriptMethod):
        wrap(kind, "__call__", _call_script)
    wrap(torch, "compile", _compile)


@contextlib.contextmanager
def capturing(name: str) -> Iterator[_Capture]:
    outer, _thread.capture = _thread.capture, _Capture(name, faults.here(), {})
    try:
        yield _thread.capture
    finally:
        _thread.capture = outer


def note_placement(wanted: Any, device: torch.device) -> None:
    capture = _thread.capture
    if capture is None or (device is CPU and not followed(wanted)) or not frames.calling_user():
        return
    place = faults.here()
    if wanted is device or device is CPU:  # only a tensor gives out that very object
        capture.frozen[place] = device
        return
    message = wording.CUDA_IN_TRACE.format(
        name=place.quoted, capture=capture.name, captured=capture.place.seen_from(place)
    )
    faults.report("TDL302", message, place, [(capture.place, "the code is captured"), (place, "CUDA is recorded")])


def _trace(trace: Function, *args: Any, **kwargs: Any) -> Any:
    with capturing("torch.jit.trace") as capture:
        traced = trace(*args, **kwargs)
    _captures[traced] = capture
    return traced


def _leave(save: Function, traced: Any, *args: Any, **kwargs: Any) -> Any:
    note_leaving(traced)
    return save(traced, *args, **kwargs)


def note_leaving(traced: Any) -> None:
    """It is saved, or moved to another device."""
    leaves, capture = faults.here(), _captures.get(traced)
    for place in capture.frozen if capture else ():
        message = wording.FROZEN_BY_TRACE.format(
            name=place.quoted,
            capture=capture.name,
            captured=capture.place.seen_from(place),
            leaves=leaves.seen_from(place),
        )
        steps = [(capture.place, "the code is captured"), (place, "the device is frozen"), (leaves, "it leaves")]
        faults.report("TDL303", message, place, steps)


def _call_trace(call: Function, traced: Any, *args: Any, **kwargs: Any) -> Any:
    if (capture := _captures.get(traced)) and (devices := {tag_of(each).device for each in tensors_in(args)}):
        if not devices.issuperset(capture.frozen.values()):
            note_leaving(traced)
    return call(traced, *args, **kwargs)


def _load(load: Function, f: Any, map_location: Any = None, *args: Any, **kwargs: Any) -> Any:
    module = load(f, "cpu", *args, **kwargs)
    if map_location is not None:
        return module.to(map_location)
    # An archive that this run wrote does not say where its weights were.
    put_new(weights_of(module), Tag(machine.gpu(0) if machine.device_count() else CPU, ()))
    return module


def _call_script(call: Function, script: Any, *args: Any, **kwargs: Any) -> Any:
    if frames.calling_user(frames.Owner.LIBRARY) and _thread.capture is None:
        journal.remark(journal.Topic.UNCHECKED, "TorchScript")
    with unobserved():
        tags = [tag_of(tensor) for tensor in tensors_in([*args, *kwargs.values()])]
        try:
            result = call(script, *args, **kwargs)
        except RuntimeError as error:
            if _NAMES_A_GPU.search(str(error).rstrip().rpartition("RuntimeError:")[2]):
                endings.refuse("TorchScript that names a GPU")
            raise
        guess = Tag(next((tag.device for tag in tags if tag.on_gpu), CPU), ())
        put_new(list(result.values()) if isinstance(result, dict) else result, guess)
    return result


def _compile(compile_: Function, *args: Any, **kwargs: Any) -> Any:
    """Runs it eagerly. The wrapper stays, since it shows in the keys of a checkpoint."""
    if hasattr(torch.compiler, "set_stance"):
        torch.compiler.set_stance("force_eager")
    else:
        from torch._dynamo import config

        config.disable = True
    return compile_(*args, backend="eager", disable=kwargs.get("disable", False))
