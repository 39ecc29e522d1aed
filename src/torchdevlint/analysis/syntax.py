"""Small questions about LibCST nodes."""

from __future__ import annotations

from collections.abc import Iterator

import libcst as cst

_PRINTER = cst.Module([])


def code_of(node: cst.CSTNode) -> str:
    return _PRINTER.code_for_node(node)


def dotted(node: cst.CSTNode | None) -> str | None:
    """`a.b.c` as text; None for any expression that is not such a chain."""
    if type(node) is cst.Name:
        return node.value
    if type(node) is cst.Attribute and (base := dotted(node.value)):
        return f"{base}.{node.attr.value}"
    return None


def last_name(node: cst.CSTNode) -> str:
    """`c` for `c`, `a.c`, `a["c"]` and `a.c(...)`."""
    while type(node) is cst.Call:
        node = node.func
    if type(node) is cst.Name:
        return node.value
    if type(node) is cst.Attribute:
        return node.attr.value
    if type(node) is cst.Subscript and isinstance(index := node.slice[0].slice, cst.Index):
        return index.value.raw_value if type(index.value) is cst.SimpleString else ""
    return ""


def target_names(target: cst.CSTNode) -> Iterator[str]:
    if isinstance(target, cst.Name):
        yield target.value
    elif isinstance(target, cst.Tuple | cst.List):
        for element in target.elements:
            yield from target_names(element.value)


def receiver_of(node: cst.CSTNode) -> cst.CSTNode:
    """`a` in `a.method(...)`; the node itself when the method was fetched earlier."""
    if isinstance(node, cst.Call) and isinstance(node.func, cst.Attribute):
        return node.func.value
    return node


def parameters(node: cst.FunctionDef | cst.Lambda) -> list[cst.Param]:
    return [*node.params.posonly_params, *node.params.params, *node.params.kwonly_params]
