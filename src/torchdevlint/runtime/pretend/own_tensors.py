"""`--pretend-gpu=all`: what a test itself makes lands on the GPU, and the test may treat it as it would on the CPU."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import torch
from torch.nn import Module

from torchdevlint.runtime.pretend import faults, machine, placing
from torchdevlint.runtime.trial import frames, plan


def install(is_test_file: Callable[[str], bool]) -> None:
    def is_test_calling(least: frames.Owner = frames.Owner.PLATFORM) -> bool:
        frame = next(frames.running(least), None)
        return frame is not None and is_test_file(frame.f_code.co_filename)

    def new(kind: type, *_: Any, **__: Any) -> Any:
        if is_test_calling():
            _move_once_built(kind)
        return object.__new__(kind)

    Module.__new__ = staticmethod(new)
    placing.chooses_device.append(lambda: _gpu() if is_test_calling() else None)
    faults.excuses.append(lambda: is_test_calling(frames.Owner.USER) or is_test_calling(frames.Owner.LIBRARY))


def _gpu() -> torch.device:
    return machine.resolve(plan.current.machine)


def _move_once_built(kind: Any) -> None:
    """Python looks up `__init__` just after `__new__`, so this one is called once, and then steps aside."""
    own, initialize = vars(kind).get("__init__"), kind.__init__

    @functools.wraps(initialize)
    def once(module: Module, *args: Any, **kwargs: Any) -> None:
        if own is None:
            del kind.__init__
        else:
            kind.__init__ = own
        initialize(module, *args, **kwargs)
        if not any(weight.is_meta for weight in module.parameters()):
            module.to(_gpu())

    kind.__init__ = once
