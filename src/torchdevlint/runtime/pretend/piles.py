"""Autograd graphs that pile up from step to step.

In the first few passes of a loop that runs a model or a loader, the graphs that the user's variables hold get a
mark. A variable with the marks of several passes is a pile, unless `backward` later goes through it.
"""

from __future__ import annotations

import ast
import sys
from collections import Counter, deque
from collections.abc import Iterator
from itertools import chain, islice
from types import FrameType, ModuleType
from typing import Any

import torch
from torch import Tensor

from torchdevlint.findings import Severity, wording
from torchdevlint.runtime.pretend import faults
from torchdevlint.runtime.pretend.tags import backward, unobserved
from torchdevlint.runtime.trial import frames, syntax

_SAMPLED_PASSES = range(1, 8)
_PASSES_OF_A_PILE = 2
_MOST_OBJECTS, _MOST_MEMBERS, _MOST_NODES = 3000, 32, 60
_MARK = "torchdevlint"
_SUMS = ("AddBackward", "SubBackward", "MulBackward", "DivBackward", "CatBackward", "CopySlices")
_MODULE_INTERNALS = frozenset(vars(torch.nn.Module())) - {"_buffers"}

_passes: Counter[tuple[int, int]] = Counter()
_releases: dict[tuple[int, int], int] = {}  # as counted in each loop's last sample
_piles: dict[tuple[tuple[int, int], str], tuple[int, Any]] = {}  # the passes that each held, and its cause


def tick(frame: FrameType) -> None:
    if frame.f_code.co_name == "forward":  # called directly; its loops are parts of one step
        return
    loop = (id(frame.f_code), frame.f_lasti)
    _passes[loop] += 1
    if _passes[loop] in _SAMPLED_PASSES:
        with unobserved():
            _sample(frame, loop)


def _sample(frame: FrameType, loop: tuple[int, int]) -> None:
    is_released, _releases[loop] = _releases.get(loop) != backward.releases, backward.releases
    for name, tensors in _holdings(frame):
        nodes = [tensor.grad_fn for tensor in tensors]
        for node in nodes:
            node.metadata.setdefault(_MARK, {}).setdefault(loop, _passes[loop])
        passes = len({node.metadata.get(_MARK, {}).get(loop) for node in _summed(nodes)} - {None, 1})  # 1: from before
        if known := _piles.get((loop, name)):
            if passes == known[0]:  # a window over the last few
                faults.withdraw(known[1])
            _piles[loop, name] = (passes, known[1])
        elif passes >= _PASSES_OF_A_PILE:
            _piles[loop, name] = (passes, _report(frame, name, tensors, is_released=is_released))


def _summed(nodes: list[Any]) -> Iterator[Any]:
    """These, and what a running total or a growing tensor among them was made from."""
    pending = deque(nodes)
    for _ in range(_MOST_NODES + len(nodes)):
        if not pending:
            return
        yield (node := pending.popleft())
        if any(kind in node.name() for kind in _SUMS):
            pending.extend(earlier for earlier, _ in node.next_functions if earlier is not None)


def _holdings(frame: FrameType) -> Iterator[tuple[str, list[Tensor]]]:
    """Each container and tensor with graphs that the frame reaches, by its name there."""
    used = {name: frame.f_globals[name] for name in frame.f_code.co_names if name in frame.f_globals}
    pending, seen = deque({**used, **frame.f_locals}.items()), set()
    for _ in range(_MOST_OBJECTS):
        if not pending:
            return
        name, value = pending.popleft()
        if id(value) in seen or name.startswith((".", "__")):
            continue
        seen.add(id(value))
        kind = type(value)
        if issubclass(kind, Tensor):
            members = [value]
        elif issubclass(kind, list | tuple | dict) or (kind is deque and value.maxlen is None):
            entries = list(islice(dict.values(value) if issubclass(kind, dict) else value, _MOST_MEMBERS))
            inner = (
                each.values() if type(each) is dict else each for each in entries if type(each) in (tuple, list, dict)
            )
            members = [*entries, *chain.from_iterable(islice(each, _MOST_MEMBERS) for each in inner)]
            pending.extend((name, each) for each in entries if _attributes(each))
        else:
            pending.extend((f"{name}.{key}", each) for key, each in _attributes(value).items())
            continue
        tensors = [each for each in members if issubclass(type(each), Tensor)]
        if tensors := [each for each in tensors if each.grad_fn is not None and not each.retains_grad]:
            yield name, tensors


def _attributes(value: object) -> dict[str, Any]:
    """Those of the user's own objects and classes. What a library keeps is its own affair."""
    kind = value if type(value) is type else type(value)
    file = getattr(sys.modules.get(kind.__module__), "__file__", None)
    is_users = kind.__module__ == "__main__" or (file and frames.OWNERS[file] is frames.Owner.USER)
    if not is_users or issubclass(kind, ModuleType):
        return {}
    own = {**vars(kind), **getattr(value, "__dict__", {})}
    own |= own.get("_modules", {}) if issubclass(type(value), torch.nn.Module) else {}
    return {key: each for key, each in own.items() if not str(key).startswith("__") and key not in _MODULE_INTERNALS}


def _report(frame: FrameType, name: str, tensors: list[Tensor], *, is_released: bool) -> Any:
    place = _keeping_line(frame, name)
    effect = wording.NODES_LEAK if is_released else wording.ACTIVATIONS_STAY
    message = wording.GRAPH_KEPT.format(name=f"what `{name}` holds", inside="", effect=effect)
    cause = faults.cause_at(place, name)
    steps = [(place, f"`{name}` grows by one graph in each pass: {faults.form(tensors[-1])}")]
    severity = Severity.WARNING if is_released else Severity.ERROR
    faults.report("TDL501", message, place, steps, cause=cause, severity=severity)
    tensors[0].grad_fn.register_prehook(lambda _: faults.withdraw(cause))
    return cause


def _keeping_line(frame: FrameType, name: str) -> frames.Place:
    """The first statement of the loop that may store into it, or else the line that is running."""
    around, parts = syntax.enclosing(frame), name.split(".")
    scope = next((node for node in reversed(around) if isinstance(node, syntax.LOOPS)), None)
    statements = [node for node in ast.walk(scope) if isinstance(node, ast.stmt)] if scope else []
    for part in reversed(parts):
        for node in sorted(statements, key=lambda node: node.lineno):
            stores = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", None)
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
                stores = node.value.func
            if stores and not isinstance(node, syntax.LOOPS) and part in syntax.names_in(stores):
                return frames.place_in(frame.f_code.co_filename, node.lineno)
    return frames.place_in(frame.f_code.co_filename, frame.f_lineno)
