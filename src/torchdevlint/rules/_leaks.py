"""Decide which kept tensors are leaks: those with a graph that nothing will back-propagate."""

from torchdevlint import ir
from torchdevlint.domain.events import Retention
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.history import Graph, ancestry
from torchdevlint.domain.sites import Role
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import Collection, Mapping, Opaque
from torchdevlint.fixes.proofs import graph_uses, graphs, lookups
from torchdevlint.fixes.proofs.graph_uses import GraphUse
from torchdevlint.semantics import conventions, libraries


def is_leak(facts: FileFacts, event: Retention) -> bool:
    history = list(ancestry(event.graph, through_unknown=False))
    certain, presumed = [node for node in history if node.certain], [node for node in history if node.presumed]
    if event.backpropagated or not (certain or presumed) or "retain_grad" in facts.usage.called:
        return False
    if "create_graph" in event.site.activation.usage.keywords and any(
        node.reached and not node.released for node in history
    ):
        return False  # a graph that outlives its backward pass, for a gradient of the second order
    # An unknown container from which its function also takes is a window, and does not grow.
    is_window = (
        type(event.holder.value) is Opaque and not event.is_followed and graphs.is_emptied(event.holder.site.node)
    )
    if is_window or _ends_with_the_step(event, history) or _is_term_of_a_step(event, history):
        return False
    event.released = all(node.released for node in certain or presumed)
    event.saves_tensors = any(node.from_layer or node.is_loss for node in history)
    # Filling a tensor piece by piece is mostly one computation.
    fills_tensor = type(event.holder.value) is Tensor and not event.is_followed
    if fills_tensor and not (event.released and any(node.is_loss for node in history)):
        return False
    if event.released:
        return event.loop.backward
    if event.escaped or any("set_grad_enabled" in each.file.usage.called for each in event.site.chain()):
        return False
    is_script = event.site.activation.entry.role is Role.SCRIPT
    event.is_presumed = not (certain and (event.loop.backward or (event.grad_on and is_script)))
    if event.is_presumed and not _may_presume(event, history):
        return False
    return _nobody_wants_it(event, history)


def _ends_with_the_step(event: Retention, history: list[Graph]) -> bool:
    """Features that one training step collects, say one for each frame, are dropped with that step's container."""
    loop, holder = event.loop, event.holder.value
    if loop.backward or loop.over_batches or any(node.is_loss or node.evaluating for node in history):
        return False
    return isinstance(holder, Collection | Mapping) and any(
        step.over_batches and step.backward and holder.created > step.started for step in loop.nest()
    )


def _is_term_of_a_step(event: Retention, history: list[Graph]) -> bool:
    """A helper collects the terms of one batch's result: it is given the batch, or returns them to a training step."""
    loop, holder = event.loop, event.holder.site
    if loop.over_batches or loop.is_call or not graphs.is_local(holder):
        return False
    own = loop.site.node
    steps = [each.node for each in loop.site.activation.usage.calls if ir.method_of(each.node) == "step"]
    is_repeated = any(isinstance(each, ir.For | ir.While) for step in steps for each in step.ancestors)
    if own.function and steps and not is_repeated and all(each.order > own.done for each in steps):
        return True  # its function takes one step, after the loop
    if loop.backward:
        return False
    if "batch" in loop.site.activation.usage.parameters:
        return True
    is_training = any(step.backward for step in loop.nest()) and not any(node.evaluating for node in history)
    return is_training and bool(
        graph_uses.of_holder(holder.project, holder.node) & (GraphUse.RETURNED | GraphUse.HANDED_ON)
    )


def _may_presume(event: Retention, history: list[Graph]) -> bool:
    """A loss, or a model's output for each batch in `eval()` mode, where nothing in view turns autograd off."""
    is_loss = any(node.is_loss for node in history)
    entry = event.site.activation.entry
    if not event.grad_on or not (is_loss or (event.loop.over_batches and any(node.evaluating for node in history))):
        return False
    if event.loop.is_call and not (is_loss and entry.name == conventions.TRAINING_STEP):
        return False
    imported = lookups.imported_packages(list(event.site.chain())[-1].file)
    if imported & libraries.OTHER_AUTOGRAD or ("numpy" in imported and "torch" not in imported):
        return False
    function = entry.function
    if type(function) is not ir.Function:
        return function is None
    is_plain = lookups.decorators(function) <= conventions.TRANSPARENT_DECORATORS
    return is_plain and not graph_uses.runs_without_grad(event.site.project, function)


def _nobody_wants_it(event: Retention, history: list[Graph]) -> bool:
    """The analysis has followed the kept values to the end of one function. Here the rest of the file is asked."""
    holder, entry = event.holder.site, event.site.activation.entry
    is_batchwise = event.loop.over_batches or any(node.evaluating for node in history)
    if event.returned and not event.loop.is_call:
        function = event.loop.site.activation.function
        if not (is_batchwise and event.is_presumed) or type(function) is not ir.Function:
            return False
        if GraphUse.BACKPROPAGATED in graph_uses.of_result(holder.project, function):
            return False
    if graphs.is_local(holder) and event.is_followed:
        return True
    uses = graph_uses.of_holder(holder.project, holder.node) & ~GraphUse.SHARED
    if entry.role is Role.SCRIPT and event.is_followed:
        return GraphUse.BACKPROPAGATED not in uses
    if entry.name == conventions.TRAINING_STEP and GraphUse.BACKPROPAGATED not in uses:
        return event.loop.is_call  # the framework back-propagates each step's loss by itself
    # Code in other files can reach this container, and would want activations for nothing but a later backward pass.
    is_for_reports = any(node.is_loss or node.evaluating for node in history)
    return is_for_reports and (uses in GraphUse.INSPECTED or (is_batchwise and GraphUse.BACKPROPAGATED not in uses))
