"""What NumPy's functions give, and where they read a tensor, found by trying mixes of sample arguments."""

from __future__ import annotations

import copy
import inspect
import io
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
import torch

Function = Callable[..., object]
Arguments = tuple[object, ...]

POSITIONS = 3
TRIES_PER_SAMPLE = 3
# These change settings, run code, or open what they are given. The last three need dates.
NEVER_CALLED = frozenset(
    """test info show_config show_runtime set_printoptions printoptions setbufsize seterr seterrcall seed set_state
    set_bit_generator load loadtxt genfromtxt fromfile fromregex busday_count busday_offset is_busday""".split()
)
# Given float32 or complex arrays as their ends these follow them, so they are judged on Python numbers.
RANGES = ("numpy.linspace", "numpy.logspace", "numpy.geomspace")
_SQUARE = np.eye(3, dtype=np.float32) + 1
SAMPLES: Arguments = (
    np.array([0.25, 0.25, 0.5], dtype=np.float32),
    _SQUARE,
    np.stack([_SQUARE] * 3),
    np.array([0, 1, 2]),
    np.array([0, 1, 1], dtype=np.uint8),
    np.array([True, False, True]),
    np.array([1j, 2, 3], dtype=np.complex64),
    np.array(0.5, dtype=np.float32),
    0,
    1,
    3,
    0.5,
    (3, 3),
    [_SQUARE[0], _SQUARE[1]],
)
# Function -> its first argument, where no sample will do.
FIRST_ARGUMENTS: dict[str, Arguments] = {
    **{f"numpy.{name}": (io.BytesIO(),) for name in ("save", "savez", "savez_compressed", "savetxt")},
    "numpy.einsum": ("...", "...,..."),
    "numpy.apply_along_axis": (np.sum, np.sort),
}


class Facts(NamedTuple):
    reads: dict[str, tuple[int, ...]]
    arrays: set[str]
    float64: set[str]


def functions() -> Iterator[tuple[str, Function]]:
    """Functions, and scalar types, which are called as casts."""
    for module in (np, np.linalg, np.fft, np.testing, np.random):
        for name in sorted(set(module.__all__) - NEVER_CALLED):
            value = getattr(module, name)
            if module is np.testing and not name.startswith("assert_"):
                continue
            if callable(value) and (not isinstance(value, type) or issubclass(value, np.number | np.bool_)):
                yield f"{module.__name__}.{name}", value


def fresh(arguments: Arguments) -> list[object]:
    return [value.copy() if isinstance(value, np.ndarray) else copy.deepcopy(value) for value in arguments]


def most_arguments(function: Function) -> int:
    """Stops before `out` and `dtype`, which would decide the result."""
    if isinstance(function, np.ufunc):
        return min(function.nin, POSITIONS)
    try:
        names = list(inspect.signature(function).parameters)[:POSITIONS]
    except ValueError:
        return POSITIONS
    return next((position for position, name in enumerate(names) if name in ("out", "dtype")), POSITIONS)


def working_calls(name: str, function: Function) -> Iterator[tuple[Arguments, object]]:
    pools = [FIRST_ARGUMENTS.get(name, SAMPLES), *[SAMPLES] * (POSITIONS - 1)]
    for count in range(most_arguments(function) + 1):
        for arguments in product(*pools[:count]):
            try:
                yield arguments, function(*fresh(arguments))
            except Exception:
                continue


def with_tensor(function: Function, arguments: Arguments, position: int, device: str) -> object:
    """The result, or the exception."""
    given = fresh(arguments)
    given[position] = torch.as_tensor(given[position]).to(device)
    try:
        return function(*given)
    except Exception as error:
        return error


def tensor_calls(function: Function, calls: list[Arguments], position: int) -> Iterator[tuple[object, object]]:
    """What comes of a CPU tensor and of a GPU tensor at this position, where the first works."""
    tries: Counter[tuple[int, int]] = Counter()
    for arguments in calls:
        if position >= len(arguments) or not isinstance(arguments[position], np.ndarray | int | float):
            continue
        key = (len(arguments), id(arguments[position]))
        tries[key] += 1
        if tries[key] > TRIES_PER_SAMPLE:
            continue
        if not isinstance(on_cpu := with_tensor(function, arguments, position, "cpu"), Exception):
            yield on_cpu, with_tensor(function, arguments, position, "cuda")


def is_read(outcomes: list[tuple[object, object]]) -> bool:
    """Whether a GPU tensor is refused for its device in some call, and accepted in none."""
    errors = [str(on_gpu) for _, on_gpu in outcomes if isinstance(on_gpu, Exception)]
    return len(errors) == len(outcomes) and any("can't convert cuda" in error for error in errors)


def is_float64(result: object) -> bool:
    return isinstance(result, float) or (isinstance(result, np.ndarray) and result.dtype == np.float64)


def probe() -> Facts:
    facts = Facts({}, set(), set())
    for name, function in functions():
        np.random.seed(0)
        if not (calls := list(working_calls(name, function))):
            continue
        working = [arguments for arguments, _ in calls]
        outcomes = [list(tensor_calls(function, working, position)) for position in range(POSITIONS)]
        positions = tuple(position for position, found in enumerate(outcomes) if is_read(found))
        if positions and not name.startswith("numpy.random."):
            facts.reads[name] = positions
        if name in RANGES:
            results = [result for given, result in calls if all(isinstance(value, int | float) for value in given)]
        elif name.startswith("numpy.atleast_"):  # several arguments give a tuple
            results = [result for given, result in calls if len(given) == 1]
        else:
            results = [result for _, result in calls] + [on_cpu for found in outcomes for on_cpu, _ in found]
        if all(isinstance(result, np.ndarray) and result.ndim for result in results):
            facts.arrays.add(name)
        if all(map(is_float64, results)):
            facts.float64.add(name)
    return facts
