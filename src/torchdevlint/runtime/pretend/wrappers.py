"""A DataParallel or DistributedDataParallel wrapper that is taken for its model."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from torch.nn import DataParallel, Module
from torch.nn.parallel import DistributedDataParallel

from torchdevlint.findings import wording
from torchdevlint.runtime.pretend import faults
from torchdevlint.runtime.pretend.replicas import wrapped_at
from torchdevlint.runtime.trial import frames, syntax
from torchdevlint.runtime.trial.patching import Function, wrap

_WRAPPERS = (DataParallel, DistributedDataParallel)
_PREFIX = "module."


def install() -> None:
    for kind in _WRAPPERS:
        wrap(kind, "__getattr__", _read_attribute)
    wrap(Module, "load_state_dict", _load_weights)


def _read_attribute(read: Function, wrapper: Module, name: str) -> Any:
    try:
        return read(wrapper, name)
    except AttributeError as error:
        frame, model = frames.calling_user(), vars(wrapper).get("_modules", {}).get("module")
        is_spelled_out = frame is not None and syntax.operation(frame) in ("LOAD_ATTR", "LOAD_METHOD")
        if not is_spelled_out or model is None or not hasattr(model, name):
            raise
        place = faults.here()
        wrapped = wrapped_at.get(wrapper, place)
        message = wording.WRAPPER_ATTRIBUTE.format(
            name=faults.name_of(wrapper) or "the model",
            kind=type(wrapper).__name__,
            wrapped=wrapped.seen_from(place),
            attribute=name,
        )
        faults.report("TDL402", message, place, [(wrapped, "the model is wrapped")], error=error)
        return getattr(model, name)


def _load_weights(load: Function, module: Module, state_dict: Any, *args: Any, **kwargs: Any) -> Any:
    if isinstance(state_dict, Mapping) and state_dict and frames.calling_user():
        expected, given = (
            set(module.state_dict()),
            {key: value for key, value in state_dict.items() if type(key) is str},
        )
        bare = {key.removeprefix(_PREFIX): value for key, value in given.items()}
        wrapped = {_PREFIX + key: value for key, value in given.items()}
        for keys, (problem, advice) in ((bare, wording.KEYS_OF_WRAPPER), (wrapped, wording.KEYS_OF_BARE_MODEL)):
            if expected.isdisjoint(given) and not expected.isdisjoint(keys):
                is_strict = args[0] if args else kwargs.get("strict", True)
                error = RuntimeError(f"Error(s) in loading state_dict for {type(module).__name__}: Missing key(s)")
                message = f"these keys {problem}; {advice}"
                faults.report("TDL403", message, faults.here(), error=error if is_strict else None)
                state_dict = keys if is_strict else state_dict
    return load(module, state_dict, *args, **kwargs)
