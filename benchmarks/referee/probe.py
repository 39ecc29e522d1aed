"""What an instrumented program calls. It notes each tensor's pretend device, beside those of the calls under way."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from types import CodeType

import torch

from torchdevlint.runtime.pretend.tags import peek, unobserved

_DEPTH, _MEMBERS = 3, 32  # of an argument that holds tensors
_calls: dict[int, tuple[CodeType, tuple]] = {}  # by the frame's identity, which the next call there overwrites
_written: set[tuple] = set()
journal = ""  # each instrumented file sets it


def enter(function: int, arguments: dict[str, object]) -> None:
    with unobserved():
        given = tuple((name, tuple(sorted(set(_devices_in(value, _DEPTH))))) for name, value in arguments.items())
    frame = sys._getframe(1)
    _calls[id(frame)] = frame.f_code, (function, given)


def seen(place: int, value: object) -> object:
    if issubclass(type(value), torch.Tensor):
        with unobserved():
            sighting = place, _device(value), tuple(_calls_under_way())
        if sighting not in _written:
            _written.add(sighting)
            with Path(journal).open("a") as file:  # at once, since workers and crashes end without notice
                file.write(json.dumps(sighting) + "\n")
    return value


def _calls_under_way() -> Iterator[tuple]:
    frame = sys._getframe(1)
    while frame := frame.f_back:
        code, call = _calls.get(id(frame), (None, ()))
        if code is frame.f_code:
            yield call


def _device(tensor: torch.Tensor) -> str:
    tag = peek(tensor)
    return str(tag.device if tag else tensor.device)


def _devices_in(value: object, depth: int) -> Iterator[str]:
    kind = type(value)  # `isinstance` would ask the value for its class
    if issubclass(kind, torch.Tensor):
        yield _device(value)
    elif kind is torch.device or (kind is str and value.partition(":")[0] in ("cpu", "cuda")):
        yield str(value)
    elif issubclass(kind, torch.nn.Module):
        if "_modules" in vars(value):  # or its constructor has yet to run
            for module in torch.nn.Module.modules(value):
                weights = (*module._parameters.values(), *module._buffers.values())
                yield from (_device(each) for each in weights if each is not None)
    elif depth:
        for member in islice(_members(value), _MEMBERS):
            yield from _devices_in(member, depth - 1)


def _members(value: object) -> Iterable[object]:
    """Without running the program's own code, which would call us again."""
    if issubclass(type(value), list | tuple):
        return value
    if issubclass(type(value), dict):
        return dict.values(value)
    with suppress(AttributeError):
        return object.__getattribute__(value, "__dict__").values()
    return ()
