"""Calls of modules, and what is assigned to them."""

from __future__ import annotations

import functools
import sys
import threading
from typing import Any

import torch
from torch.nn import Module

from torchdevlint.findings import wording
from torchdevlint.runtime.pretend import faults, piles, replicas
from torchdevlint.runtime.pretend.tags import moved_leaf, tag_of, unobserved
from torchdevlint.runtime.trial import frames
from torchdevlint.runtime.trial.patching import Function, wrap


class _Thread(threading.local):
    is_in_module = False


_thread = _Thread()


def install() -> None:
    Module.__call__ = _counting_passes(Module.__call__)
    wrap(Module, "__setattr__", _assign)


def _counting_passes(call: Function) -> Function:
    @functools.wraps(call)
    def counting(*args: Any, **kwargs: Any) -> Any:
        if _thread.is_in_module:
            return call(*args, **kwargs)
        if frames.is_users((caller := sys._getframe(1)).f_code):
            piles.tick(caller)
        _thread.is_in_module = True
        try:
            return call(*args, **kwargs)
        finally:
            _thread.is_in_module = False

    return counting


def _assign(assign: Function, module: Module, name: str, value: Any) -> None:
    if type(value) is torch.Tensor and (frame := frames.calling_user()) and frame.f_code.co_name == "__init__":
        with unobserved():
            leaf = moved_leaf(value)
        birth = tag_of(leaf).route[:1] if isinstance(leaf, torch.nn.Parameter) else ()
        if any(code is frame.f_code for each in birth for code, _ in each.stack[:1]):
            message = wording.COPY_OF_PARAMETER.format(name=f"`self.{name}`")
            cause = faults.cause_at(faults.placed(tag_of(value)))
            faults.report("TDL203", message, faults.here(), faults.route(tag_of(value)), cause=cause)
    replicas.note_write(module, name, value)
    assign(module, name, value)
