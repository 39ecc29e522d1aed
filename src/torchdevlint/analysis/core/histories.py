"""What becomes of a value's history when it is returned, dropped or given to unknown code."""

from collections.abc import Iterator

from torchdevlint.analysis.core import contents, joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.domain.history import Graph, ancestry
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import Call, Instance, Items, Opaque, Value


def graphs_in(value: Value, depth: int = 3) -> Iterator[Graph]:
    if isinstance(value, Tensor | Opaque):
        if value.graph:
            yield value.graph
    elif depth and type(value) is not Items and not joins.is_module(value):
        for part in value.cells.values() if type(value) is Instance else contents.members(value):
            yield from graphs_in(part, depth - 1)


def through_unknown(context: Context, call: Call, *more: Value) -> Graph | None:
    if context.mode.grad is False or not (context.repetition or context.retentions):
        return None
    values = (*more, *(value for value, _ in call.arguments))
    return Graph(context.loop, tuple(graph for value in values for graph in graphs_in(value)), opaque=True)


def escaped(graph: Graph | None) -> None:
    for node in ancestry(graph):
        node.reached = True
        if node.retention:
            node.retention.escaped = True


def emptied(holder: Value) -> None:
    """A container that is emptied again does not grow."""
    for graph in graphs_in(holder):
        if graph.retention:
            graph.retention.backpropagated = True


def excuse_open(context: Context) -> None:
    """Something that cannot be followed may back-propagate what has been kept so far."""
    for retention in context.retentions:
        retention.escaped = True


def returned(context: Context, value: Value) -> None:
    """To a caller that the analysis does not see."""
    if context.frame.activation.call is None:
        for node in (node for graph in graphs_in(value) for node in ancestry(graph)):
            node.reached = True
            if node.retention:
                node.retention.returned = True
