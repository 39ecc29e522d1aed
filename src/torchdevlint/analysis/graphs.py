"""Autograd history: which tensors carry a graph, which are kept beyond a loop, and what is back-propagated."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import libcst as cst

from torchdevlint.analysis import containers, joins
from torchdevlint.analysis.context import Context, handles
from torchdevlint.domain.events import Retention
from torchdevlint.domain.sites import Role, Site
from torchdevlint.domain.values import (
    TRAINABLE,
    Argument,
    Call,
    Collection,
    Const,
    Either,
    Graph,
    Instance,
    Loop,
    Mapping,
    Opaque,
    Tensor,
    Value,
)
from torchdevlint.semantics import libraries


def _graphs_in(value: Value, depth: int = 3) -> Iterator[Graph]:
    if isinstance(value, Tensor | Opaque):
        if value.graph:
            yield value.graph
    elif depth and isinstance(value, Either | Collection | Mapping | Instance):
        if isinstance(value, Either):
            parts: Iterable[Value] = joins.options(value)
        elif isinstance(value, Instance):
            parts = () if value.is_module else value.cells.values()
        else:
            parts = value.items.values if isinstance(value, Collection) else containers.values_of(value).values
        for part in parts:
            yield from _graphs_in(part, depth - 1)


def derive(context: Context, operands: Iterable[Value], *, learns: bool = False) -> Graph | None:
    """The history of a differentiable operator's result. `learns` says that a layer's weights took part."""
    if context.grad is False:
        return None
    parents: list[Graph] = []
    for value in operands:
        if graph := getattr(value, "graph", None):
            parents.append(graph)
        elif context.loop and type(value) is Tensor and value.role in TRAINABLE:
            learns = True
    if learns and context.loop:
        return Graph(context.loop, tuple(parents), certain=context.grad is True and not context.survey.frozen)
    if len(parents) < 2:
        return parents[0] if parents else None
    return Graph(context.loop, tuple(parents))


def through_unknown(context: Context, call: Call, *more: Value) -> Graph | None:
    if context.grad is False or not (context.loop or context.retentions):
        return None
    values = (*more, *(value for value, _ in call.arguments))
    return Graph(context.loop, tuple(graph for value in values for graph in _graphs_in(value)), opaque=True)


def note_frozen(context: Context) -> None:
    context.survey.frozen = True


def ancestry(graph: Graph | None, *, through_unknown: bool = True) -> Iterator[Graph]:
    seen, waiting = set(), [graph] if graph else []
    while waiting:
        node = waiting.pop()
        if node not in seen:
            seen.add(node)
            yield node
            if through_unknown or not node.opaque:
                waiting += node.parents


def backward(context: Context, given: Argument, call: Call) -> None:
    value = joins.narrow(given.value)
    releases = "retain_graph" not in call.keywords and "create_graph" not in call.keywords
    if isinstance(value, Tensor | Opaque) and value.graph:
        value.graph.certain = value.graph.is_root = True
    else:
        excuse_open(context)
    for graph in _graphs_in(value):
        for node in ancestry(graph):
            node.reached = True
            node.released |= releases
            if node.retention:
                node.retention.backpropagated = True
    loop = context.loop
    while loop:
        loop.backward, loop = True, loop.parent


@handles("torch.autograd.grad", "torch.autograd.backward")
def _differentiate(context: Context, call: Call) -> Value:
    if outputs := call.get(0, "outputs", "tensors"):
        backward(context, outputs, call)
    for value, _ in call.arguments:  # what is differentiated against must stay attached too
        for graph in _graphs_in(value):
            for node in ancestry(graph):
                if node.retention:
                    node.retention.backpropagated = True
    return Opaque(graph=through_unknown(context, call) if "create_graph" in call.keywords else None)


def field_of(bundle: Opaque, name: str) -> Graph | None:
    """The history of an attribute or item of a call's result, such as `output.loss`."""
    graph = bundle.graph
    return Graph(graph.loop, (graph,), opaque=name not in libraries.OUTPUT_FIELDS) if graph else None


def escaped(graph: Graph | None) -> None:
    for node in ancestry(graph):
        node.reached = True
        if node.retention:
            node.retention.escaped = True


def escaped_from(holder: Value) -> None:
    """A container that is emptied again does not grow."""
    for graph in _graphs_in(holder):
        if graph.retention:
            graph.retention.backpropagated = True


def excuse_open(context: Context) -> None:
    """Something that cannot be followed may back-propagate what has been kept so far."""
    for retention in context.retentions:
        retention.escaped = True


def returned(context: Context, value: Value) -> None:
    if isinstance(value, Const):
        return
    activation = context.frame.activation
    for graph in _graphs_in(value):
        if activation.call is None:
            escaped(graph)
        for node in ancestry(graph):
            if node.retention and node.retention.loop.site.activation is activation:
                node.retention.returned = True


def keep(context: Context, holder_created: int, given: Argument, site: Site, key: Value | None = None) -> Value:
    """A value goes into a container. Gives the value to store, marked if it outlives its pass of a loop."""
    value = joins.narrow(given.value)
    if type(value) is Collection and value.kind == "tuple" and isinstance(given.site.node, cst.Tuple):
        elements = given.site.node.elements
        if len(elements) == len(value.items.values):
            parts = [
                Argument(item, given.site.at(part.value))
                for item, part in zip(value.items.values, elements, strict=True)
            ]
            return Collection(tuple(keep(context, holder_created, part, site) for part in parts), True, "tuple")
    loop = _loop_of(context, value)
    if loop is None or holder_created > loop.started:
        return given.value
    if key is not None and not _counts(context, key):
        return given.value
    return _retained(context, given, site, loop)


def _counts(context: Context, key: Value) -> bool:
    """Whether a dictionary key is a loop's counter, and so new in each pass."""
    return any(getattr(fact, "left", None) is key for fact in context.state.facts)


def accumulate(context: Context, total: Argument, added: Argument, site: Site) -> Value:
    """`total += added`. Gives the added value, marked if the total outlives the pass."""
    value = joins.narrow(added.value)
    loop = _loop_of(context, value)
    if loop is None or _is_reset(context, loop, total):
        return added.value
    return _retained(context, added, site, loop)


def _is_reset(context: Context, loop: Loop, total: Argument) -> bool:
    """Whether the total got its value in this same pass."""
    if any(cells.get(key) is total.value for cells, key, _ in context.state.trail[loop.mark :]):
        return True
    graph = getattr(joins.narrow(total.value), "graph", None)
    if graph and _active(context, graph.loop) is loop:
        return True
    # A callee's own variable ends with the call.
    return isinstance(total.site.node, cst.Name) and loop.site.activation is not total.site.activation


def _active(context: Context, loop: Loop | None) -> Loop | None:
    """The innermost of this loop and those around it that is still running and may run for long."""
    running = set()
    current = context.loop
    while current:
        running.add(current)
        current = current.parent
    while loop and not (loop in running and loop.long):
        loop = loop.parent
    return loop


def _loop_of(context: Context, value: Value) -> Loop | None:
    graph = value.graph if isinstance(value, Tensor | Opaque) else None
    loop = _active(context, graph.loop) if graph and context.loop else None
    if loop is None or loop.site.activation.under_forward or (loop.site.activation.in_layer and not _trains(loop)):
        return None
    return loop


def _trains(loop: Loop) -> bool:
    return ".backward(" in loop.site.fragment.text


def _retained(context: Context, stored: Argument, site: Site, loop: Loop) -> Value:
    value = joins.narrow(stored.value)
    assert isinstance(value, Tensor | Opaque) and value.graph is not None
    known_on = context.grad is True and site.activation.entry.role is Role.SCRIPT
    retention = Retention(site, stored.site, stored.value, value.graph, loop, known_on)
    retention.passed_as = _passed_as(context, value.graph, loop)
    context.retentions.append(context.emit(retention))
    marked = Graph(value.graph.loop, (value.graph,))
    marked.retention = retention
    if isinstance(value, Tensor):
        return Tensor(value.device, value.ndim, marked)
    return Opaque(value.name, value.device, marked, (value,))


def _passed_as(context: Context, graph: Graph, loop: Loop) -> Site | None:
    """The argument in the loop's own function that carries this graph, if the call was made only to keep it."""
    for call in reversed(context.open_calls):
        if call.site.activation is loop.site.activation:
            carriers = [site for value, site in call.arguments if _brings(value, graph)]
            return carriers[0] if len(carriers) == 1 and call.result_unused else None
    return None


def _brings(argument: Value, graph: Graph) -> bool:
    own = argument.graph if isinstance(argument, Tensor | Opaque) else None
    return own is graph or (own in graph.parents and any(node.certain for node in ancestry(own, through_unknown=False)))
