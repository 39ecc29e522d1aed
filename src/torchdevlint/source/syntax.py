"""Small questions about LibCST nodes."""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterator, Mapping
from itertools import takewhile

import libcst as cst

_PRINTER = cst.Module([])
_LAYOUT = (cst.BaseParenthesizableWhitespace, cst.LeftParen, cst.RightParen, cst.Comma)


def code_of(node: cst.CSTNode) -> str:
    return _PRINTER.code_for_node(node)


def dotted(node: cst.CSTNode | None) -> str | None:
    """`a.b.c` as text; None for any expression that is not such a chain."""
    if type(node) is cst.Name:
        return node.value
    if type(node) is cst.Attribute and (base := dotted(node.value)):
        return f"{base}.{node.attr.value}"
    return None


def last_name(node: cst.CSTNode, aliases: Mapping[str, str] | None = None) -> str:
    """`c` for `c`, `a.c`, `a["c"]` and `a.c(...)`. With a file's aliases, also for `b` after `import c as b`."""
    while type(node) is cst.Call:
        node = node.func
    if type(node) is cst.Name:
        return aliases[node.value].rpartition(".")[2] if aliases and node.value in aliases else node.value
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


def method_of(node: cst.CSTNode | None) -> str:
    """`method` in `a.method(...)`; empty for anything else."""
    return node.func.attr.value if type(node) is cst.Call and type(node.func) is cst.Attribute else ""


def positional(call: cst.Call) -> list[cst.BaseExpression]:
    """The arguments whose position is known."""
    return [part.value for part in takewhile(lambda part: not (part.keyword or part.star), call.args)]


def keywords(call: cst.Call) -> dict[str, cst.BaseExpression]:
    """The keyword arguments, with `*` and `**` for those that are spread."""
    return {part.keyword.value if part.keyword else part.star: part.value for part in call.args if _is_named(part)}


def _is_named(argument: cst.Arg) -> bool:
    return bool(argument.keyword or argument.star)


def is_number(node: cst.CSTNode) -> bool:
    return isinstance(node.expression if type(node) is cst.UnaryOperation else node, cst.BaseNumber)


def is_path(node: cst.CSTNode) -> bool:
    """A chain such as `a.b["c"][0]`, which can be evaluated a second time."""
    if type(node) is cst.Attribute:
        return is_path(node.value)
    if type(node) is cst.Subscript:
        key = key_of(node)
        return key is not None and (type(key) in (cst.SimpleString, cst.Name) or is_number(key)) and is_path(node.value)
    return type(node) is cst.Name


def key_of(node: cst.Subscript) -> cst.BaseExpression | None:
    """`key` in `a[key]`; None for a slice or several indices."""
    first = node.slice[0].slice
    return first.value if len(node.slice) == 1 and type(first) is cst.Index else None


def root_of(node: cst.CSTNode) -> cst.CSTNode:
    """`a` in `a.b[0].c()`."""
    while isinstance(node, cst.Attribute | cst.Subscript | cst.Call):
        node = node.func if isinstance(node, cst.Call) else node.value
    return node


def iterated_name(node: cst.CSTNode) -> str:
    """`loader` in `loader`, `self.loader`, `enumerate(tqdm(loader))` and `self.loader()`."""
    while type(node) is cst.Call and node.args:
        node = node.args[0].value
    return last_name(node.value if type(node) is cst.Subscript else node)


def receiver_under(node: cst.CSTNode, methods: Container[str]) -> cst.CSTNode:
    """`a` in `a.float().detach()`, past any calls of these methods."""
    while method_of(node) in methods:
        node = receiver_of(node)
    return node


def callee_path(node: cst.CSTNode) -> str:
    """`a.b` for `a.b`, `a.b(...)` and `a.b[...]`."""
    return dotted(node.func if type(node) is cst.Call else node.value if type(node) is cst.Subscript else node) or ""


def shape_of(node: cst.CSTNode) -> Hashable:
    """Equal for expressions that differ only in layout, brackets and quotes."""
    if type(node) is cst.SimpleString:
        return (node.evaluated_value,)
    if isinstance(value := getattr(node, "value", None), str):
        return value
    parts = (child for child in node.children if not isinstance(child, _LAYOUT))
    return (type(node), *map(shape_of, parts))
