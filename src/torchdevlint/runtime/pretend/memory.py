"""Memory statistics: the bytes of the tensors on each pretend GPU, without what kernels need meanwhile.

Counting costs time, so it starts when the program first asks.
"""

from __future__ import annotations

import gc
from collections import Counter, defaultdict
from typing import Any

import torch

from torchdevlint.runtime.pretend import machine, tags
from torchdevlint.runtime.trial.patching import replace, returning

CAPACITY = 80 * 2**30
_current: Counter[int] = Counter()
_peak: Counter[int] = Counter()


class _Allocation:
    """Lives as long as its storage."""

    def __init__(self, index: int, size: int) -> None:
        self._index, self._size, self._current = index, size, _current
        _current[index] += size
        _peak[index] = max(_peak[index], _current[index])

    def __del__(self) -> None:
        self._current[self._index] -= self._size


def _count(holder: Any, tag: tags.Tag | None) -> None:
    if isinstance(holder, torch.UntypedStorage):
        holder.pretend_allocation = None
        if tag and tag.on_gpu:
            holder.pretend_allocation = _Allocation(tag.device.index, holder.nbytes())


def _index(device: Any) -> int:
    if _count not in tags.on_placing:
        tags.on_placing.append(_count)
        for value in gc.get_objects():
            for holder in tags.holders(value) if type(value) in tags.PLAIN_TYPES else ():
                _count(holder, holder.pretend_tag)
    index = None if device is None else machine.parsed(device).index
    return machine.thread.current if index is None else int(index)


def allocated(device: Any = None) -> int:
    return _current[_index(device)]


def _reset_peak(device: Any = None) -> None:
    _peak[_index(device)] = allocated(device)


def _statistics(device: Any = None) -> dict[str, int]:
    index, statistics = _index(device), defaultdict[str, int](int)
    for kind in ("allocated_bytes", "reserved_bytes", "active_bytes", "requested_bytes"):
        statistics |= {f"{kind}.all.current": _current[index], f"{kind}.all.peak": _peak[index]}
    return statistics


def install() -> None:
    functions = {
        "memory_stats": _statistics,
        "memory_summary": lambda device=None, abbreviated=False: f"{allocated(device)} bytes on a pretend GPU",
        "memory_snapshot": returning([]),
        "reset_peak_memory_stats": _reset_peak,
        **dict.fromkeys(
            ["mem_get_info", "get_memory_info"], lambda device=None: (CAPACITY - allocated(device), CAPACITY)
        ),
        **dict.fromkeys(["empty_cache", "reset_accumulated_memory_stats"], returning(None)),
        **dict.fromkeys(["set_per_process_memory_fraction", "_set_allocator_settings"], returning(None)),
        **dict.fromkeys(["_record_memory_history", "_dump_snapshot"], returning(None)),
    }
    accelerator = getattr(torch, "accelerator", None)
    for module in (torch.cuda, torch.cuda.memory, accelerator, getattr(accelerator, "memory", None)):
        replace(module, **{name: function for name, function in functions.items() if hasattr(module, name)})
