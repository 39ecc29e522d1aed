"""Changes to other modules, in this process's memory only."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from types import FunctionType, ModuleType
from typing import Any

Function = Callable[..., Any]
Args = tuple[Any, ...]
Kwargs = dict[str, Any]


def replace(owner: object, **attributes: object) -> None:
    for name, value in attributes.items():
        is_function = isinstance(owner, ModuleType) and isinstance(value, FunctionType)
        setattr(owner, name, _named(value, owner, name) if is_function else value)


def _named(function: Any, module: Any, name: str) -> Function:
    """A function of its own for each name, since torch's compiler keeps tables of them, and pickle goes by name."""

    def named(*args: Any, **kwargs: Any) -> Any:
        return function(*args, **kwargs)

    named.__name__, named.__qualname__, named.__module__ = name, name, module.__name__
    return named


def wrap(owner: object, name: str, wrapper: Function) -> None:
    """From now on a call of `owner.name` is one of `wrapper`, with the original before the arguments."""
    original = getattr(owner, name)

    @functools.wraps(original)
    def wrapped(*args: Any, **kwargs: Any) -> Any:
        return wrapper(original, *args, **kwargs)

    setattr(owner, name, wrapped)


def member_at(owner: object, dotted: str) -> Any:
    """None if this release lacks it."""
    return functools.reduce(lambda outer, name: getattr(outer, name, None), filter(None, dotted.split(".")), owner)


def returning(value: object) -> Function:
    return lambda *_, **__: value


def argument(args: Sequence[Any], kwargs: dict[str, Any], position: int, name: str) -> Any:
    return args[position] if len(args) > position else kwargs.get(name)


def after_import(name: str, action: Callable[[ModuleType], None]) -> None:
    if name in sys.modules:
        action(sys.modules[name])
    else:
        sys.meta_path.insert(0, _Watch(name, action))


class _Watch:
    def __init__(self, name: str, action: Callable[[ModuleType], None]) -> None:
        self._name, self._action = name, action

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name != self._name:
            return None
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in later)), None)
        if spec and spec.loader:
            wrap(spec.loader, "exec_module", self._execute)
        return spec

    def _execute(self, execute: Function, module: ModuleType) -> None:
        execute(module)
        if module.__name__ == self._name and self in sys.meta_path:
            sys.meta_path.remove(self)
            self._action(module)
