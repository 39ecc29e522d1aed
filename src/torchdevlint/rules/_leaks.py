"""Decide which kept tensors are leaks: those with a graph that nothing will back-propagate."""

from __future__ import annotations

import libcst as cst

from torchdevlint.domain.events import Retention
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.history import Graph, ancestry
from torchdevlint.domain.sites import Role
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import Collection, Mapping, Opaque
from torchdevlint.flow import fates, flow_of
from torchdevlint.fixes.proofs.graph_uses import Fate
from torchdevlint.flow.tree import descendants
from torchdevlint.semantics import conventions, libraries
from torchdevlint.source import syntax

_SHRINKS = frozenset({"pop", "popleft", "remove", "clear"})


def is_leak(facts: FileFacts, event: Retention) -> bool:
    history = list(ancestry(event.graph, through_unknown=False))
    certain, presumed = [node for node in history if node.certain], [node for node in history if node.presumed]
    if event.backpropagated or not (certain or presumed) or "retain_grad" in facts.index.called:
        return False
    if "create_graph" in event.site.activation.index.keywords and any(
        node.reached and not node.released for node in history
    ):
        return False  # a graph that outlives its backward pass, for a gradient of the second order
    if _is_emptied(event) or _ends_with_the_step(event, history):
        return False
    event.released = all(node.released for node in certain or presumed)
    event.saves_tensors = any(node.from_layer or node.is_loss for node in history)
    # Filling a tensor piece by piece is mostly one computation.
    fills_tensor = type(event.holder.value) is Tensor and not event.is_followed
    if fills_tensor and not (event.released and any(node.is_loss for node in history)):
        return False
    if event.released:
        return event.loop.backward
    if event.escaped or "set_grad_enabled" in facts.index.called:
        return False
    is_script = event.site.activation.entry.role is Role.SCRIPT
    event.is_presumed = not (certain and (event.loop.backward or (event.grad_on and is_script)))
    if event.is_presumed and not _may_presume(facts, event, history):
        return False
    return _nobody_wants_it(event, history)


def _is_emptied(event: Retention) -> bool:
    """An unknown container from which its function also takes is a window, and does not grow."""
    holder = event.holder.site
    if type(event.holder.value) is not Opaque or event.is_followed:
        return False
    calls = (part for part in descendants(holder.fragment.tree) if type(part) is cst.Call)
    emptying = (call for call in calls if syntax.method_of(call) in _SHRINKS)
    return any(syntax.shape_of(syntax.receiver_of(call)) == syntax.shape_of(holder.node) for call in emptying)


def _ends_with_the_step(event: Retention, history: list[Graph]) -> bool:
    """Features that one training step collects, say one for each frame, are dropped with that step's container."""
    loop, holder = event.loop, event.holder.value
    if loop.backward or loop.over_batches or any(node.is_loss or node.evaluating for node in history):
        return False
    return isinstance(holder, Collection | Mapping) and any(
        step.over_batches and step.backward and holder.created > step.started for step in loop.nest()
    )


def _may_presume(facts: FileFacts, event: Retention, history: list[Graph]) -> bool:
    """A loss, or a model's output for each batch in `eval()` mode, where nothing in view turns autograd off."""
    is_loss = any(node.is_loss for node in history)
    entry = event.site.activation.entry
    if not event.grad_on or not (is_loss or (event.loop.over_batches and any(node.evaluating for node in history))):
        return False
    if event.loop.is_call and not (is_loss and entry.name == conventions.TRAINING_STEP):
        return False
    flow = flow_of(list(event.site.chain())[-1].fragment)
    imported = flow.imported_packages()
    if imported & libraries.OTHER_AUTOGRAD or ("numpy" in imported and "torch" not in imported):
        return False
    function = entry.function
    if type(function) is not cst.FunctionDef:
        return function is None
    is_plain = all(
        syntax.last_name(each.decorator, facts.file.aliases) in conventions.TRANSPARENT_DECORATORS
        for each in function.decorators
    )
    return is_plain and not fates.runs_without_grad(flow, function)


def _nobody_wants_it(event: Retention, history: list[Graph]) -> bool:
    """The analysis has followed the kept values to the end of one function. Here the rest of the file is asked."""
    holder, entry = event.holder.site, event.site.activation.entry
    is_batchwise = event.loop.over_batches or any(node.evaluating for node in history)
    if event.returned and not event.loop.is_call:
        site = event.loop.site
        flow, function = flow_of(site.fragment), site.activation.function
        if not (is_batchwise and event.is_presumed) or type(function) is not cst.FunctionDef:
            return False
        if Fate.BACKPROPAGATED in fates.fate_of_result(flow, function):
            return False
    flow, node = flow_of(holder.fragment), holder.node
    while type(node) is cst.Subscript:
        node = node.value
    is_own = type(node) is cst.Name and all(
        each.scope.node is holder.activation.function and type(each.holder) is not cst.Param
        for each in flow.definitions(node)
    )
    if (is_own or type(node) is cst.ListComp) and event.is_followed:
        return True
    fate = fates.fate_of_holder(flow, holder.node)
    if entry.role is Role.SCRIPT and event.is_followed:
        return Fate.BACKPROPAGATED not in fate
    if entry.name == conventions.TRAINING_STEP and Fate.BACKPROPAGATED not in fate:
        return event.loop.is_call  # the framework back-propagates each step's loss by itself
    # Code in other files can reach this container, and would want activations for nothing but a later backward pass.
    is_for_reports = any(node.is_loss or node.evaluating for node in history)
    return is_for_reports and (fate in Fate.INSPECTED or (is_batchwise and Fate.BACKPROPAGATED not in fate))
