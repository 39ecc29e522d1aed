"""Whether a kept tensor's autograd graph is of no use to anyone."""

from __future__ import annotations

import libcst as cst

from torchdevlint.domain.events import Retention
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.history import ancestry
from torchdevlint.domain.sites import Site
from torchdevlint.flow import Flow, fates, flow_of, once_per_file
from torchdevlint.fixes.proofs.graph_uses import Fate
from torchdevlint.flow.tree import descendants
from torchdevlint.fixes.proofs import tensors
from torchdevlint.semantics import conventions
from torchdevlint.source import syntax

_PLAIN_CONTAINERS = frozenset({"builtins.list", "builtins.dict", "collections.defaultdict", "collections.deque"})
_COMPUTE = ("builtins.sum", "builtins.min", "builtins.max", "torch.stack", "torch.tensor", "numpy.", "matplotlib.")
_GRAPH_PROBES = ("grad_fn", "requires_grad")
_SCALES = frozenset({"scale", "mean", "sum"})


def may_be_plain(kept: Retention, facts: FileFacts) -> bool:
    """For some caller or on some path it is a number or None, which has no `detach`."""
    node = kept.stored.node
    is_read = (syntax.method_of(each) == "item" or syntax.is_number(each) for each in _branches(node))
    return any(is_read) or node in facts.derive(_kept_numbers)


def _branches(node: cst.CSTNode) -> list[cst.CSTNode]:
    return [*_branches(node.body), *_branches(node.orelse)] if type(node) is cst.IfExp else [node]


def _kept_numbers(facts: FileFacts) -> set[cst.CSTNode]:
    return {event.stored.node for event in facts.events if type(event) is Retention and event.may_be_plain}


def detaching_is_safe(kept: Retention, stored: Site, facts: FileFacts) -> bool:
    """Either `backward()` always frees this very graph, or every reader of the container is in sight and only counts.

    Nothing may depend on its being that very object.
    """
    if not stored.is_checked or not kept.site.is_checked:
        return False
    flow, node, holder = flow_of(stored.fragment), stored.node, kept.holder.site.node
    flow.add(kept.site.fragment)
    parts = [part for each in (node, kept.stored.node) for part in descendants(each) if syntax.dotted(part)]
    losses = [part for part in parts if _backward_of(flow, part)]
    if not (kept.stored.node in facts.derive(_kept_tensors) or _is_tensor(flow, kept, losses)):
        return False
    named = losses or [part for part in parts if part in (node, kept.stored.node)]
    if not all(_is_plain_use(flow, read, node) for part in named for read in flow.same_values(part)):
        return False
    if any(len(flow.targets_of(value)) > 1 for part in named if type(part) is cst.Name for value in flow.values(part)):
        return False
    fate = fates.fate_of_holder(flow, holder)
    if fate & (Fate.BACKPROPAGATED | Fate.INSPECTED) or not _is_plain_holder(flow, holder):
        return False
    if _asks_for_graphs(flow) or (Fate.HANDED_ON in fate and _is_asked_elsewhere(flow, holder, facts)):
        return False
    is_own = _is_own(flow, holder)
    if kept.saves_tensors and any(_is_freed(flow, loss, is_own=is_own) for loss in losses):
        return True
    is_for_reports = any(each.is_loss or each.evaluating for each in ancestry(kept.graph))
    is_exposed = flow.function(holder) is None and not flow.is_under_main_guard(holder) and not is_for_reports
    is_step = kept.loop.is_call and stored.activation.name == conventions.TRAINING_STEP and is_for_reports
    return (is_step or (is_own and not is_exposed)) and Fate.HANDED_ON not in fate


@once_per_file
def _asks_for_graphs(flow: Flow) -> bool:
    """Whether the file tells tracked tensors from others, a model's parameters aside."""
    for probe in (each for name in _GRAPH_PROBES for each in flow.attributes(name) if each not in flow.stored):
        if type(flow.statement(probe)) is cst.Assert:
            continue  # the container's readers are asked about these
        holders = [each.holder for each in flow.definitions(probe.value)] if type(probe.value) is cst.Name else []
        sources = (each.iter for each in holders if isinstance(each, cst.For | cst.CompFor))
        if (
            not any("parameters" in syntax.last_name(each) for each in sources)
            and type(flow.scopes[probe].node) is not cst.Lambda
        ):
            return True
    return False


def _is_asked_elsewhere(flow: Flow, holder: cst.CSTNode, facts: FileFacts) -> bool:
    """Whether the container goes to a function of another file that tells tracked tensors from others."""
    takers = {flow.name_of(call) for each in fates.readers(flow, holder) if (call := flow.call_of(each))}
    others = (flow_of(file) for file in facts.modules if file.index.uses(_GRAPH_PROBES))
    return any(any(map(other.functions, takers)) and _asks_for_graphs(other) for other in others)


def _is_own(flow: Flow, holder: cst.CSTNode) -> bool:
    """The container is a variable of the function or script that fills it."""
    root = syntax.root_of(holder)
    found = flow.definitions(root) if type(root) is cst.Name else ()
    is_variable = bool(found) and all(each.scope is flow.scopes[root] and each.region for each in found)
    return type(root) is cst.ListComp or (is_variable and all(type(each.holder) is not cst.Param for each in found))


def _kept_tensors(facts: FileFacts) -> set[cst.CSTNode]:
    """Those that some caller shows to be torch's own results."""
    return {event.stored.node for event in facts.events if type(event) is Retention and event.is_tensor}


def _is_tensor(flow: Flow, kept: Retention, losses: list[cst.CSTNode]) -> bool:
    """An unknown criterion may give an object with a `backward` of its own, but then the code does not add those up."""
    node = kept.stored.node
    values = flow.values(node) if type(node) is cst.Name else [node]
    is_loss = bool(losses) or (bool(values) and all(conventions.names_loss(flow.name_of(each)) for each in values))
    readers = (flow.callee(flow.call_of(each)) for each in fates.readers(flow, kept.holder.site.node))
    is_summed = isinstance(kept.site.node, cst.AugAssign | cst.BinaryOperation) or type(node) is cst.BinaryOperation
    is_computed_with = is_summed or any(each.startswith(_COMPUTE) for each in readers)
    return (is_loss and is_computed_with) or bool(tensors.tensors_in(flow, in_arithmetic=True).sure(node))


def _backward_of(flow: Flow, loss: cst.CSTNode) -> cst.Call | None:
    """`loss.backward()`, `scaler.scale(loss).backward()` or `accelerator.backward(loss)`, without `retain_graph`."""
    for read in flow.same_values(loss):
        call = flow.call_of(read) or flow.method_on(read)
        call = flow.method_on(call) if call and syntax.method_of(call) in _SCALES else call
        if call and syntax.method_of(call) == "backward" and len(call.args) == (call is flow.call_of(read)):
            if flow.runs_with(loss, call) and (type(loss) is not cst.Name or flow.is_unchanged(loss, call)):
                return call
    return None


def _is_freed(flow: Flow, loss: cst.CSTNode, *, is_own: bool) -> bool:
    """Where `backward()` comes second, a container that others can replace might use the graph first."""
    backward = _backward_of(flow, loss)
    return backward is not None and (is_own or flow.start(backward) < flow.start(loss))


def _is_plain_holder(flow: Flow, holder: cst.CSTNode) -> bool:
    """A list, a dictionary or a running total."""
    if type(holder) is cst.ListComp:
        return True
    if type(holder) is cst.Subscript:
        return _is_plain_holder(flow, holder.value)
    if type(holder) is cst.Name:
        values = [each.value for each in flow.definitions(holder) if type(each.holder) is not cst.AugAssign]
    else:
        stores = (each for each in flow.attributes(syntax.last_name(holder)) if each in flow.stored)
        values = [flow.assigned_to(each) for each in stores if type(flow.parents[each]) is not cst.AugAssign]
    return bool(values) and all(value is not None and _is_plain_value(flow, value) for value in values)


def _is_plain_value(flow: Flow, value: cst.CSTNode) -> bool:
    if type(value) is cst.Dict:
        return all(_is_plain_value(flow, each.value) for each in value.elements)
    if type(value) is cst.Call and flow.callee(value) in _PLAIN_CONTAINERS:
        return all(flow.qualified(each).startswith("builtins.") for each in syntax.positional(value))
    return isinstance(value, cst.List | cst.BinaryOperation) or syntax.is_number(value)


def _is_plain_use(flow: Flow, read: cst.CSTNode, stored: cst.CSTNode) -> bool:
    """It neither changes nor tags the tensor, nor keeps it anywhere else."""
    parent, call = flow.parents[read], flow.call_of(read)
    if read is stored or type(parent) is cst.AugAssign:
        return True
    if type(parent) is cst.Attribute:
        return parent not in flow.stored and not parent.attr.value.endswith(("_", *_GRAPH_PROBES))
    if call:
        callee, method = flow.callee(call), syntax.method_of(call)
        is_known = callee.startswith(("builtins.print", "builtins.float", "torch.", "math."))
        return is_known or method in _SCALES | {"format", "backward", "add_scalar", "log", "append"}
    if type(parent) is cst.Comparison:
        return not isinstance(parent.comparisons[0].operator, cst.Is | cst.IsNot | cst.In | cst.NotIn)
    return isinstance(parent, cst.BinaryOperation | cst.FormattedStringExpression | cst.Return | cst.DictElement)
