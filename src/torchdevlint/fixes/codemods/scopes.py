"""Which names a function may assign without changing what they refer to."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

import libcst as cst

_BLOCKS = ("body", "orelse", "handlers", "finalbody", "cases")
_TARGETS = ("targets", "target", "elements", "items", "asname")


def may_assign(function: object, name: str) -> bool:
    """Assigning any other name would make it local, and so unbound where it is read."""
    return name in _own_names(function) if isinstance(function, cst.FunctionDef) else function is None


@lru_cache(maxsize=1)
def _own_names(function: cst.FunctionDef) -> frozenset[str]:
    declared = function.params
    parameters = [*declared.posonly_params, *declared.params, *declared.kwonly_params]
    parameters += (part for part in (declared.star_arg, declared.star_kwarg) if isinstance(part, cst.Param))
    return frozenset([*(part.name.value for part in parameters), *_bound(function.body)])


def _bound(body: cst.CSTNode) -> Iterator[str]:
    waiting: list[object] = [body]
    while waiting:
        node = waiting.pop()
        if isinstance(node, cst.Name):
            yield node.value
        elif isinstance(node, cst.Global | cst.Nonlocal):
            waiting += (item.name for item in node.names)
        elif isinstance(node, cst.AsName):
            waiting.append(node.name)
        elif isinstance(node, cst.Element | cst.StarredElement):
            waiting.append(node.value)
        elif isinstance(node, list | tuple):
            waiting += node
        elif node is not None and not isinstance(node, cst.FunctionDef | cst.ClassDef):
            waiting += (getattr(node, field, None) for field in (*_BLOCKS, *_TARGETS))
