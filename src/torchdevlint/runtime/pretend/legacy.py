"""Tensors and generators that torch makes without showing the call to a mode."""

from __future__ import annotations

from typing import Any

import torch
import torch.utils.dlpack
from torch import Tensor

from torchdevlint.runtime.pretend import faults, host_uses, machine, placing
from torchdevlint.runtime.pretend.tags import (
    CPU,
    How,
    Tag,
    born,
    is_watched,
    put,
    put_new,
    tag_of,
    tensors_in,
    unobserved,
)
from torchdevlint.runtime.trial.patching import Function, replace, returning, wrap
from torchdevlint.semantics.operators import LEGACY_TYPES

_RealGenerator: Any = torch.Generator
_MAKERS = ("from_numpy", "frombuffer")


def install() -> None:
    for name in LEGACY_TYPES:
        real = getattr(torch, name)
        for module in (torch, torch.cuda):
            members = {"real": real, "dtype": real.dtype, "layout": real.layout, "is_sparse": False}
            members |= {"is_cuda": module is torch.cuda, "__module__": module.__name__}
            setattr(module, name, _LegacyType(name, (), members))
    for name in _MAKERS:
        wrap(torch, name, lambda make, *args, **kwargs: _adopted(make(*args, **kwargs)))
    for module in (torch, torch.utils.dlpack):
        wrap(module, "from_dlpack", _from_capsule)
    wrap(Tensor, "_make_wrapper_subclass", _make_wrapper)
    Tensor._make_wrapper_subclass = staticmethod(Tensor._make_wrapper_subclass)
    replace(Tensor, __init__=_initialize, record_stream=returning(None))
    replace(torch, Generator=Generator, set_default_tensor_type=_set_default_type)
    for module in (torch, torch.random):
        wrap(module, "set_rng_state", _set_rng_state)


def _adopted(tensor: Tensor) -> Tensor:
    return placing.adopt(tensor) if is_watched() else tensor


def _from_capsule(receive: Function, ext_tensor: Any, **kwargs: Any) -> Tensor:
    """A capsule does not tell us where its tensor was."""
    tag = tag_of(ext_tensor) if isinstance(ext_tensor, Tensor) else Tag(CPU, ())
    with unobserved():
        return put_new(receive(ext_tensor, **kwargs), tag)


def _initialize(tensor: Tensor, *_: Any, **__: Any) -> None:
    if type(tensor) is Tensor and is_watched():
        put_new(tensor, born(How.MADE, machine.resolve("cuda"))) if _Default.is_cuda else placing.adopt(tensor)


class _Default:
    is_cuda = False


def _set_default_type(kind: Any) -> None:
    device, dtype = placing.parse_legacy_type(kind)
    _Default.is_cuda = machine.resolve(device) is not CPU
    torch.set_default_device(device if _Default.is_cuda else None)
    torch.set_default_dtype(dtype)


class _LegacyType(type):
    """`torch.FloatTensor`, `torch.cuda.FloatTensor` and their kin."""

    real: Any
    dtype: torch.dtype
    is_cuda: bool

    def __call__(cls, *args: Any, device: Any = None, **kwargs: Any) -> Tensor:
        if not is_watched():
            return cls.real(*args, **kwargs)
        target = machine.resolve("cuda" if device is None else device) if cls.is_cuda else CPU
        if args and isinstance(args[0], Tensor) and not cls.is_cuda:
            error = TypeError("expected TensorOptions(device=cpu) (got TensorOptions(device=cuda:0))")
            host_uses.require_host(args[0], f"`torch.{cls.__name__}`", error)
        with unobserved():
            tensor = cls.real(*args, **kwargs)
            if target is CPU:
                return placing.adopt(tensor)
            is_alias = any(tag_of(each).on_gpu for each in tensors_in(args[:1]) if each is args[0])
            return tensor if is_alias else put(tensor.clone(), born(How.MADE, target))

    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, cls.real) and tag_of(value).on_gpu == cls.is_cuda


def _make_wrapper(make: Function, *args: Any, **kwargs: Any) -> Tensor:
    """One that is really labelled CUDA would end the process in `backward`."""
    if kwargs.get("device") is not None and machine.parsed(kwargs["device"]).type in ("cuda", "mps"):
        kwargs["device"] = CPU
    return make(*args, **kwargs)


def _set_rng_state(set_state: Function, new_state: Tensor) -> None:
    host_uses.require_host(new_state, "`set_rng_state`", TypeError("RNG state must be a torch.ByteTensor"))
    set_state(new_state)


class _GeneratorType(type(_RealGenerator)):  # type: ignore[misc]
    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, _RealGenerator) if cls is Generator else type.__instancecheck__(cls, value)


class Generator(_RealGenerator, metaclass=_GeneratorType):  # type: ignore[misc]
    """Draws the CPU's numbers, whatever its device."""

    def __new__(cls, device: Any = "cpu") -> Any:
        generator = _RealGenerator.__new__(cls)
        generator.pretend_device = machine.parsed(device) if machine.resolve(device) is not CPU else CPU
        generator.fits_anywhere = faults.is_excused()
        return generator

    @property
    def device(self) -> torch.device:
        return self.pretend_device

    def set_state(self, new_state: Tensor) -> Generator:
        _set_rng_state(super().set_state, new_state)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored_generator, (self.device, self.initial_seed(), self.get_state())


def _restored_generator(device: torch.device, seed: int, state: Tensor) -> Any:
    return Generator(device).manual_seed(seed).set_state(state)
