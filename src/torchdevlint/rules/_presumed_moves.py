"""A discarded move of an unknown value. Modules and some batches move in place, so what it is used for decides."""

from __future__ import annotations

import libcst as cst

from torchdevlint.domain.devices import Kind
from torchdevlint.domain.tensors import Move
from torchdevlint.domain.values import Opaque
from torchdevlint.flow import Flow, flow_of
from torchdevlint.semantics import conventions, layers, libraries, operators
from torchdevlint.source import syntax

_DATA_ATTRIBUTES = frozenset({"shape", "ndim", "T", "numpy", "tolist", "item", "backward", *libraries.OUTPUT_FIELDS})
# A tensor has these, but so does a module or a batch.
_SHARED_ATTRIBUTES = operators.KEEP_THEIR_KIND | layers.MOVE_METHODS | {"size", "device", "dtype", "data", "is_cuda"}
_LONGEST_TRAIL = 4


def was_meant_for_tensor(move: Move) -> bool:
    """The receiver goes on to be used as data, and never as a module or a bundle."""
    node, value = syntax.receiver_under(move.receiver.node, operators.KEEP_THEIR_KIND), move.value
    # Other libraries convert units and formats with `.to()`, whose target is then no known device.
    if type(value) is not Opaque or value.polymorphic or not syntax.is_path(node) or move.target.kind is Kind.UNKNOWN:
        return False
    if conventions.names_model(syntax.last_name(node)) or _is_part_of_model(node):
        return False
    flow = flow_of(move.site.fragment)
    if type(node) is cst.Name and (parameter := flow.parameter(node)):
        if parameter.annotation or parameter in move.site.activation.checked.calls.given_no_tensor:
            return False
    uses = flow.same_values(node)
    if any(_is_used_as_object(flow, use) for use in uses):
        return False
    start = flow.start(node)
    later = [use for use in uses if flow.start(use) > start or flow.function(use) is not flow.function(node)]
    if any(_is_computed_with(flow, use, _LONGEST_TRAIL) for use in later):
        return True
    # A graph batch goes into its model as a whole.
    if flow.imported_packages() & libraries.WHOLE_BATCH_LIBRARIES:
        return False
    if any(_feeds_model(flow, use) for use in later) or _is_part_of_batch(flow, node):
        return True
    holder = _looped_over(flow, node)
    return holder is not None and _holds_data(flow, holder, move)


def _looped_over(flow: Flow, node: cst.CSTNode) -> cst.CSTNode | None:
    """`batch`, for `batch[key]` under a loop's key and for a loop's variable from `batch.values()` or `.items()`."""
    name = syntax.key_of(node) if type(node) is cst.Subscript else node
    for binding in flow.definitions(name) if type(name) is cst.Name else ():
        if isinstance(loop := binding.holder, cst.For | cst.CompFor):
            if type(node) is cst.Subscript:
                return node.value
            if syntax.method_of(loop.iter) in ("items", "values") and syntax.is_path(syntax.receiver_of(loop.iter)):
                return syntax.receiver_of(loop.iter)
    return None


def _holds_data(flow: Flow, holder: cst.CSTNode, move: Move) -> bool:
    name, wholes = syntax.last_name(holder), flow.same_values(holder)
    entries = [flow.parents[each] for each in wholes if type(flow.parents[each]) is cst.Subscript]
    if conventions.names_model(name) or any(_is_used_as_object(flow, each) for each in entries):
        return False
    if conventions.names_batch(name) or (move.source.unmoved and move.source.unmoved.is_backed):
        return True
    spread = [each for each in wholes if getattr(flow.parents[each], "star", "")]
    return any(_is_computed_with(flow, each, _LONGEST_TRAIL) for each in entries) or any(
        _feeds_model(flow, each) for each in (*entries, *spread)
    )


def _is_part_of_model(node: cst.CSTNode) -> bool:
    return isinstance(node, cst.Attribute | cst.Subscript) and conventions.names_model(syntax.last_name(node.value))


def _is_used_as_object(flow: Flow, use: cst.CSTNode) -> bool:
    parent, attribute = flow.parents[use], flow.attribute_on(use)
    if attribute:
        return attribute not in _SHARED_ATTRIBUTES and not _is_tensor_attribute(attribute)
    if type(parent) is cst.Subscript:
        return type(syntax.key_of(parent)) is cst.SimpleString or _is_used_as_object(flow, parent)
    return type(parent) is cst.Call or (type(parent) is cst.Arg and parent.star == "**")


def _is_tensor_attribute(name: str) -> bool:
    is_method = operators.signature(f"Tensor.{name}") is not None or name in operators.TENSOR_ONLY
    return name in _DATA_ATTRIBUTES or (is_method and name not in layers.MODULE_ATTRIBUTES | _SHARED_ATTRIBUTES)


def _is_computed_with(flow: Flow, node: cst.CSTNode, depth: int) -> bool:
    parent, method = flow.parents[node], flow.method_on(node)
    if not depth:
        return False
    if flow.targets_of(node):
        return any(_is_computed_with(flow, use, depth - 1) for use in flow.uses(node) if use is not node)
    if attribute := flow.attribute_on(node):
        if method and attribute in operators.KEEP_THEIR_KIND:
            return _is_computed_with(flow, method, depth - 1) or _feeds_model(flow, method, depth - 1)
        return _is_tensor_attribute(attribute)
    if type(parent) is cst.Subscript:
        return (
            len(parent.slice) > 1 or _is_computed_with(flow, parent, depth - 1) or _feeds_model(flow, parent, depth - 1)
        )
    if type(parent) is cst.Element:
        return operators.signature(flow.callee(flow.call_of(flow.parents[parent]))) is not None
    comparison = flow.parents[parent] if type(parent) is cst.ComparisonTarget else parent
    if type(comparison) is cst.Comparison:
        return _is_computed_with(flow, comparison, depth - 1)
    if isinstance(parent, cst.BinaryOperation | cst.AugAssign):
        return not isinstance(getattr(parent, "left", None), cst.BaseString)
    call = flow.call_of(node)
    if function := flow.callee(call):
        return operators.signature(function) is not None
    # Sets and containers of modules have an `add` too.
    return syntax.method_of(call) != "add" and operators.signature(f"Tensor.{syntax.method_of(call)}") is not None


def _feeds_model(flow: Flow, node: cst.CSTNode, depth: int = _LONGEST_TRAIL) -> bool:
    """It is an argument of an object, not a function, that is named or used like a model or a loss."""
    call = flow.parents[flow.parents[node]] if type(flow.parents[node]) is cst.Arg else None
    if type(call) is not cst.Call or flow.callee(call) or not syntax.is_path(callee := call.func):
        return False
    if type(callee) is cst.Attribute and callee.attr.value in libraries.MODEL_ENTRY_POINTS:
        callee = callee.value
    name = syntax.last_name(callee)
    if flow.functions(name) and name not in libraries.MODEL_ENTRY_POINTS:
        return False
    if conventions.names_model(name) or conventions.names_loss(name) or flow.class_of_self(callee):
        return True
    if any(flow.attribute_on(use) in layers.MODULE_ATTRIBUTES for use in flow.same_values(callee)):
        return True
    return not conventions.names_function(name) and _is_computed_with(flow, call, depth - 1)


def _is_part_of_batch(flow: Flow, node: cst.CSTNode) -> bool:
    """`for images, labels in loader`, `for value in batch.values()`, `images, labels = batch` or `batch["images"]`."""
    if type(node) is cst.Subscript:
        return _is_field(node)
    for binding in flow.definitions(node) if type(node) is cst.Name else ():
        holder = binding.holder
        if isinstance(holder, cst.For | cst.CompFor):
            target: cst.CSTNode = holder.target
            if syntax.last_name(holder.iter) == "enumerate" and type(target) is cst.Tuple:
                target = target.elements[-1].value
            source = syntax.iterated_name(syntax.receiver_under(holder.iter, ("items", "values")))
            is_unpacked = type(target) is not cst.Name and conventions.names_loader(source)
            if not (is_unpacked or source == "batch"):
                return False
        elif type(holder) is not cst.Assign or not _is_taken_from_batch(holder, binding.value):
            return False
    return type(node) is cst.Name and bool(flow.definitions(node))


def _is_taken_from_batch(statement: cst.Assign, value: cst.CSTNode | None) -> bool:
    return conventions.names_batch(syntax.dotted(statement.value) or "") if value is None else _is_field(value)


def _is_field(node: cst.CSTNode) -> bool:
    """A slice of a batch is a batch again."""
    if type(node) is not cst.Subscript or not isinstance(syntax.key_of(node), cst.SimpleString | cst.Integer):
        return False
    return conventions.names_batch(syntax.last_name(node.value))
