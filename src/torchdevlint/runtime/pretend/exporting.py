"""`torch.export` and ONNX run the model on fake tensors, which a pretend device would not survive."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any
from unittest import mock

import torch
from torch.overrides import _pop_mode_temporarily

from torchdevlint.runtime.pretend import faults, machine, traces
from torchdevlint.runtime.pretend.tags import is_watched
from torchdevlint.runtime.trial import frames, journal
from torchdevlint.runtime.trial.patching import Args, Function, Kwargs, after_import, argument, wrap


def install() -> None:
    after_import("torch.export", lambda module: wrap(module, "export", _export))
    after_import("torch.onnx", lambda module: wrap(module, "export", _export_onnx))


def _export(export: Function, *args: Any, **kwargs: Any) -> Any:
    if not is_watched():
        return export(*args, **kwargs)
    with traces.capturing("torch.export"):
        _rehearse(argument(args, kwargs, 0, "mod"), args, kwargs, argument(args, kwargs, 2, "kwargs"))
    if _runs_exported_code not in faults.excuses:
        faults.excuses.append(_runs_exported_code)
    with _on_the_cpu():
        return export(*args, **kwargs | {"strict": False})  # the strict way would compile our own code too


def _export_onnx(export: Function, *args: Any, **kwargs: Any) -> Any:
    _rehearse(argument(args, kwargs, 0, "model"), args, kwargs, kwargs.get("kwargs"))
    with _on_the_cpu():
        return export(*args, **kwargs)


def _rehearse(model: Any, args: Args, kwargs: Kwargs, keywords: Kwargs | None) -> None:
    """One ordinary call with the example, in which its devices are checked."""
    example = argument(args, kwargs, 1, "args")
    example = example if isinstance(example, tuple) else () if example is None else (example,)
    if isinstance(model, torch.nn.Module) and not (example and isinstance(example[-1], dict)):
        with torch.no_grad():
            model(*example, **(keywords or {}))


@contextlib.contextmanager
def _on_the_cpu() -> Iterator[None]:
    with mock.patch.object(machine, "is_hidden", True), _pop_mode_temporarily(), _WithoutDevices():
        yield


class _WithoutDevices(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
    def __torch_function__(self, function: Function, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = {name: _host(value) if name == "device" else value for name, value in (kwargs or {}).items()}
        if type(kwargs.get("device")) is int:
            kwargs["device"] = "cpu"
        if function is torch.Tensor.cuda:
            return args[0]
        return function(*(map(_host, args) if function is torch.Tensor.to else args), **kwargs)


def _host(value: Any) -> Any:
    return "cpu" if isinstance(value, str | torch.device) and str(value).startswith(("cuda", "mps")) else value


def _runs_exported_code() -> bool:
    """It has the CPU baked in, where the real one has the GPU."""
    is_generated = any(frame.f_code.co_filename.startswith("<eval_with_key>") for frame in frames.running())
    if is_generated:
        journal.remark(journal.Topic.UNCHECKED, "exported programs")
    return is_generated
