"""Autograd history: which tensors carry a graph, and what is back-propagated."""

from collections.abc import Iterable

from torchdevlint import ir
from torchdevlint.analysis.core import contents, doubts, histories, joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import FUNCTIONS
from torchdevlint.analysis.tensors import mixing
from torchdevlint.domain.history import Graph, ancestry
from torchdevlint.domain.tensors import TRAINABLE, Tensor
from torchdevlint.domain.values import NONE, Argument, Call, Collection, Const, Opaque, Slot, Value
from torchdevlint.semantics import conventions, libraries

_SEEDS = ("gradient", "grad_tensors", "grad_outputs")  # each belongs beside its output, unless it is 0-dim


def derive(context: Context, operands: Iterable[Value], *, learns: bool = False) -> Graph | None:
    """The history of a differentiable operator's result. `learns` says that a layer's weights took part."""
    if context.mode.grad is False:
        return None
    parents: list[Graph] = []
    from_layer = learns
    for value in operands:
        if graph := getattr(value, "graph", None):
            parents.append(graph)
        elif context.repetition and type(value) is Tensor and value.role in TRAINABLE:
            learns = True
    if learns and context.repetition:
        return Graph(context.loop, tuple(parents), certain=_may_presume(context), from_layer=from_layer)
    if len(parents) < 2:
        return parents[0] if parents else None
    return Graph(context.loop, tuple(parents))


def through_object(context: Context, name: str, call: Call) -> Graph | None:
    """The history of what an unknown object gives when it is called: it may be a model or a loss."""
    graph = histories.through_unknown(context, call)
    if graph and conventions.names_loss(name):
        return as_loss(context, graph, of_model=any(map(_is_model, call.arguments)))
    if graph:
        graph.from_object = _may_presume(context)
        graph.from_model = graph.from_object and conventions.names_model(name)
    return graph


def _is_model(given: Argument) -> bool:
    is_used_as_one = type(given.value) is Opaque and Slot.USED_AS_MODEL in given.value.cells
    return is_used_as_one or conventions.names_model(given.site.name)


def _may_presume(context: Context) -> bool:
    return context.mode.grad is True and not context.facts.frozen


def as_loss(context: Context, graph: Graph | None, *, of_model: bool = False) -> Graph | None:
    """The history of a loss. Whatever made its input is taken for a model."""
    if graph is None:
        return None
    has_model = of_model or any(node.from_object or node.certain for node in ancestry(graph))
    return Graph(graph.loop, (graph,), is_loss=True, presumed=has_model and _may_presume(context))


def as_evaluated(context: Context, graph: Graph | None) -> Graph:
    return Graph(context.loop, (graph,) if graph else (), evaluating=True, presumed=_may_presume(context))


def may_be_kept(graph: Graph | None) -> bool:
    """Outside a loop, what unknown code gives is worth following only if a model or a loss may have made it."""
    return any(node.loop or not node.opaque or node.from_object for node in ancestry(graph))


def note_optimizer_call(context: Context) -> None:
    context.effects += 1
    if context.loop:
        context.loop.over_batches = True


def note_store(context: Context, name: str, value: Value) -> None:
    if name == "requires_grad" and not (type(value) is Const and value.value):
        context.facts.frozen = True
        context.effects += 1


def backward(context: Context, given: Argument, call: Call) -> None:
    value, is_method = joins.narrow(given.value), given.site.node is ir.receiver_of(call.site.node)
    retains = call.get(1 if is_method else 2, "retain_graph", "create_graph")
    doubts.note_backward(context, call, given)
    if seed := call.get(0 if is_method else 2 if call.name.endswith("grad") else 1, *_SEEDS):
        for pair in zip(mixing.parts_of(given), mixing.parts_of(seed, lenient=True), strict=False):
            mixing.meet(context, call.site, pair)
    releases = retains is None and not call.more_keywords
    context.effects += 1
    if isinstance(value, Tensor | Opaque) and value.graph:
        value.graph.certain = True
    else:
        histories.excuse_open(context)
    for graph in histories.graphs_in(value):
        for node in ancestry(graph, through_unknown=False):  # the unknown results that the loss is computed from
            node.presumed |= node.opaque and any(source.from_object for source in (node, *node.parents))
        for node in ancestry(graph):
            node.reached = True
            node.released |= releases
            node.presumed |= node.from_model
            if node.retention:
                node.retention.backpropagated = True
    for loop in filter(None, [context.step, *(context.loop.nest() if context.loop else ())]):
        loop.backward = True


@FUNCTIONS.models("torch.autograd.grad", "torch.autograd.backward")
def _differentiate(context: Context, call: Call) -> Value:
    if outputs := call.get(0, "outputs", "tensors"):
        backward(context, outputs, call)
    for value, _ in call.arguments:  # what is differentiated against must stay attached too
        for graph in histories.graphs_in(value):
            for node in ancestry(graph):
                if node.retention:
                    node.retention.backpropagated = True
    history = histories.through_unknown(context, call) if "create_graph" in call.keywords else None
    inputs = joins.narrow(call.value(1, "inputs") or NONE)
    variables = (inputs,) if type(inputs) is Tensor else contents.listed(inputs)
    if call.name.endswith("grad") and variables:  # a gradient is where its variable is
        beside = (Tensor(joins.device_of(each), mixing.dims_of(each), history) for each in variables)
        return Collection(tuple(beside), True, "tuple")
    return Opaque(graph=history)


def field_of(bundle: Opaque, name: str) -> Graph | None:
    """The history of an attribute or item of a call's result, such as `output.loss`."""
    graph = bundle.graph
    if graph is None:
        return None
    is_loss = name == "loss"
    opaque = name not in libraries.OUTPUT_FIELDS
    return Graph(graph.loop, (graph,), opaque=opaque, is_loss=is_loss, presumed=is_loss and graph.from_object)
