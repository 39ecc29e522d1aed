"""`torch.cuda`, `torch.mps` and `torch.accelerator`, for the pretend machine."""

from __future__ import annotations

import contextlib
import functools
import sys
import threading
import time
from types import ModuleType, SimpleNamespace
from typing import Any

import torch

from torchdevlint.runtime.pretend import machine, memory
from torchdevlint.runtime.trial import endings, plan
from torchdevlint.runtime.trial.patching import Function, after_import, replace, returning, wrap

_nothing = returning(None)


def _index(device: Any = None) -> int:
    is_current = device is None or (not isinstance(device, int) and machine.parsed(device).type == "cpu")
    return int(machine.resolve("cuda" if is_current else device).index or 0)


class _Current(threading.local):
    def __init__(self) -> None:
        self.streams: dict[int, Stream] = {}


_current = _Current()
_default_streams: dict[int, Stream] = {}


class Event:
    """Work is done when its call returns, so nothing ever waits."""

    def __init__(self, *_: Any, **__: Any) -> None:
        self._recorded = time.perf_counter()

    def record(self, stream: Any = None) -> None:
        self._recorded = time.perf_counter()

    def elapsed_time(self, end_event: Event) -> float:
        return (end_event._recorded - self._recorded) * 1000

    wait = synchronize = _nothing
    query = returning(True)


class Stream:
    def __init__(self, device: Any = None, priority: int = 0, **_: Any) -> None:
        self.device = machine.gpu(0 if machine.has("mps") else _index(device))
        self.device_index, self.priority = self.device.index, priority
        self.stream_id = self.cuda_stream = id(self)
        self._outer: list[Stream] = []

    def record_event(self, event: Event | None = None) -> Event:
        (event := event or Event()).record()
        return event

    def __enter__(self) -> Stream:
        self._outer.append(current_stream())
        set_stream(self)
        return self

    def __exit__(self, *_: object) -> None:
        _current.streams.pop(self.device_index, None)
        set_stream(self._outer.pop())

    wait_event = wait_stream = synchronize = _nothing
    query, is_capturing = returning(True), returning(False)


def default_stream(device: Any = None) -> Stream:
    index = 0 if machine.has("mps") else _index(device)
    return _default_streams.get(index) or _default_streams.setdefault(index, Stream(index))


def current_stream(device: Any = None) -> Stream:
    default = default_stream(device)
    return _current.streams.get(default.device_index, default)


def set_stream(stream: Stream | None) -> None:
    if stream is not None:
        _current.streams[stream.device_index] = stream
        machine.thread.current = stream.device_index


def _properties(device: Any = None) -> SimpleNamespace:
    """Those of a card that has bfloat16 and TF32."""
    return SimpleNamespace(
        name="Pretend GPU",
        major=8,
        minor=0,
        total_memory=memory.CAPACITY,
        multi_processor_count=108,
        max_threads_per_multi_processor=2048,
        warp_size=32,
        L2_cache_size=40 * 2**20,
        shared_memory_per_block=48 * 2**10,
        is_integrated=0,
        is_multi_gpu_board=0,
        gcnArchName="",
        uuid=f"pretend-{_index(device)}",
    )


def _set_device(device: Any) -> None:
    machine.exchange_device(torch.cuda._get_device_index(device))


def _seed(seed: int) -> None:
    torch.default_generator.manual_seed(int(seed))


def _random_functions() -> dict[str, Function]:
    """A pretend GPU draws from the CPU's generator."""
    return {
        "manual_seed": _seed,
        "seed": _nothing,
        "get_rng_state": lambda *_, **__: torch.get_rng_state(),
        "set_rng_state": _restore_random_state,
    }


def _restore_random_state(new_state: torch.Tensor, device: Any = None) -> None:
    if new_state.numel() == torch.get_rng_state().numel():  # that of a real GPU means nothing here
        torch.set_rng_state(new_state)


def _refusing(what: str) -> Function:
    return lambda *_, **__: endings.refuse(what)


def install() -> None:
    _install_cuda()
    _install_mps()
    if not machine.has("cpu"):
        replace(torch, Stream=Stream, Event=Event)
        wrap(torch.profiler.profiler._KinetoProfile, "__init__", _profile_the_cpu)
    if machine.has("cuda") and torch.version.cuda is None:
        replace(torch.version, cuda="12.4")
        replace(torch.backends.cudnn, version=returning(90100))
    if accelerator := getattr(torch, "accelerator", None):
        _install_accelerator(accelerator)
    after_import("triton.runtime.jit", lambda jit: replace(jit.JITFunction, run=_refusing("a Triton kernel")))
    after_import("triton.runtime.autotuner", lambda tuner: replace(tuner.Autotuner, run=_refusing("a Triton kernel")))
    after_import("torch.utils.cpp_extension", lambda extensions: wrap(extensions, "_jit_compile", _build_extension))


def _profile_the_cpu(build: Function, profiler: Any, **options: Any) -> None:
    build(profiler, **options | {"activities": [torch.profiler.ProfilerActivity.CPU]})


def _build_extension(build: Function, name: str, sources: Any, *args: Any, **kwargs: Any) -> Any:
    if any(str(source).endswith((".cu", ".cuh")) for source in ([sources] if isinstance(sources, str) else sources)):
        endings.refuse(f"the CUDA extension `{name}`")
    return build(name, sources, *args, **kwargs)


def _install_cuda() -> None:
    cuda = torch.cuda
    replace(
        cuda,
        is_available=machine.is_available,
        device_count=machine.device_count,
        is_initialized=machine.is_initialized,
        init=machine.use_cuda,
        _lazy_init=machine.use_cuda,
        _lazy_call=_nothing,
        current_device=machine.current_device,
        set_device=_set_device,
        _exchange_device=machine.exchange_device,
        _maybe_exchange_device=machine.exchange_device,
        synchronize=lambda device=None: machine.use_cuda(),
        get_device_properties=_properties,
        is_bf16_supported=lambda *_, **__: machine.device_count() > 0,
        can_device_access_peer=returning(True),
        is_current_stream_capturing=returning(False),
        Stream=Stream,
        Event=Event,
        current_stream=current_stream,
        default_stream=default_stream,
        set_stream=set_stream,
        stream=lambda stream: stream or contextlib.nullcontext(),
        default_generators=(torch.default_generator,) * 64,
        **dict.fromkeys(["ipc_collect", "set_sync_debug_mode", "_sleep"], _nothing),
        **dict.fromkeys(["utilization", "memory_usage", "temperature", "power_draw", "clock_rate"], returning(0)),
    )
    for module in (cuda, cuda.random):
        replace(
            module, **_random_functions(), manual_seed_all=_seed, seed_all=_nothing, initial_seed=torch.initial_seed
        )
    replace(cuda.random, device_count=machine.device_count)
    replace(cuda.streams, Stream=Stream, Event=Event)
    if bases := sys.modules.get("torch._streambase"):  # the compiler of older releases insists on these
        bases._StreamBase.register(Stream)
        bases._EventBase.register(Event)
    replace(cuda.CUDAGraph, __new__=_refusing("a CUDA graph"))
    replace(cuda.nvtx, **dict.fromkeys(["range_push", "range_pop", "range_start", "range_end", "mark"], _nothing))
    replace(cuda.profiler, start=_nothing, stop=_nothing)
    replace(cuda.nccl, is_available=returning(False))
    replace(torch.backends.cudnn, is_acceptable=returning(False))
    memory.install()


def _install_mps() -> None:
    is_available = functools.cache(lambda: machine.has("mps"))  # as torch's own is
    replace(torch.backends.mps, is_available=is_available, is_built=is_available)
    replace(torch.mps, is_available=is_available, device_count=lambda: int(is_available()))
    if is_available():
        replace(torch.backends.mps, is_macos13_or_newer=returning(True), is_macos_or_newer=returning(True))
        replace(torch.mps, **_random_functions(), Event=Event, synchronize=_nothing, empty_cache=_nothing)
        replace(torch.mps, current_allocated_memory=memory.allocated, driver_allocated_memory=memory.allocated)
        replace(torch.mps, recommended_max_memory=returning(memory.CAPACITY), set_per_process_memory_fraction=_nothing)


def _install_accelerator(accelerator: ModuleType) -> None:
    def current(check_available: bool = False) -> torch.device | None:
        return torch.device(plan.current.machine) if count() else None

    def count() -> int:
        return 0 if machine.is_hidden else 1 if machine.has("mps") else machine.device_count()

    def exchange(index: int) -> int:
        return 0 if machine.has("mps") else machine.exchange_device(index)

    replace(
        accelerator,
        current_accelerator=current,
        device_count=count,
        is_available=lambda: count() > 0,
        current_stream=current_stream,
        set_stream=set_stream,
        synchronize=_nothing,
    )
    replace(
        torch._C,
        _accelerator_getDeviceIndex=lambda: machine.thread.current,
        _accelerator_setDeviceIndex=exchange,
        _accelerator_exchangeDevice=exchange,
        _accelerator_maybeExchangeDevice=exchange,
    )
