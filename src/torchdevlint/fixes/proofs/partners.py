"""Whether a value goes on to meet an operand on a given device, as far as its function's syntax shows."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

import libcst as cst

from torchdevlint.flow import Flow
from torchdevlint.fixes.proofs.failures import always_follows, is_handed_around
from torchdevlint.fixes.proofs.graph_uses import bound_arguments, calls_of
from torchdevlint.fixes.proofs import objects
from torchdevlint.semantics import conventions, guarantees, layers, libraries, operators
from torchdevlint.source import syntax

IsPlaced = Callable[[cst.CSTNode], bool | None]  # None where only the expression's parts can tell

_LONGEST_TRAIL = 8
_SAME_DEVICE = guarantees.SAME_TENSOR | libraries.OUTPUT_FIELDS
_LEAVE = guarantees.MOVES | operators.GIVE_NO_TENSOR | {"type", "size"}


def meets(flow: Flow, start: cst.CSTNode, reads: Iterable[cst.CSTNode], is_placed: IsPlaced, *, has_dims: bool) -> bool:
    """One of these reads, or a result of it, always meets a placed operand after `start`, where no mix is allowed."""
    waiting = [(read, has_dims) for read in reads]
    seen = {read for read, _ in waiting}
    while waiting:
        node, is_batch = waiting.pop()
        if not always_follows(flow, start, node):
            continue
        partners, result, is_strict = _step(flow, node)
        if (is_strict or is_batch) and any(_is_on(flow, each, is_placed, _LONGEST_TRAIL) for each in partners):
            return True
        is_batch = _is_model_call(flow, result) or (is_batch and not _may_be_scalar(flow, result))
        fresh = [use for use in flow.uses(result) if use not in seen] if result else []
        seen.update(fresh)
        waiting += ((use, is_batch) for use in fresh)
    return False


def _step(flow: Flow, node: cst.CSTNode) -> tuple[list[cst.CSTNode], cst.CSTNode | None, bool]:
    """The operands that it meets here, the result that stays on its device, and whether even a scalar must be there."""
    parent = flow.parents[node]
    if type(parent) is cst.ComparisonTarget:
        parent = flow.parents[parent]
    if isinstance(parent, cst.BinaryOperation | cst.Comparison):
        return [each for each in _operands(flow, parent) if each is not node], parent, False
    if isinstance(parent, cst.UnaryOperation | cst.Subscript) or flow.attribute_on(node) in _SAME_DEVICE:
        return [], parent, False
    listed = flow.parents[parent] if type(parent) is cst.Element else node
    call = flow.method_on(node) or flow.parents[flow.parents[listed]]
    if type(call) is not cst.Call or not (flow.method_on(node) or type(flow.parents[listed]) is cst.Arg):
        return [], None, False
    if (operands := _operands(flow, call)) and node in operands:
        signature = _signature(flow, call)
        is_strict = not (signature.pointwise or operators.ELEMENTWISE in signature.positional) if signature else True
        return [each for each in operands if each is not node], call, is_strict
    is_main = call.args and call.args[0].value is node and not flow.method_on(node)
    if is_main and _is_model_call(flow, call) and not conventions.names_host_value(syntax.last_name(node)):
        return [_model_of(call)], call, True
    return [], None, False


def _signature(flow: Flow, call: cst.Call) -> operators.Signature | None:
    return operators.signature(flow.callee(call) or f"Tensor.{syntax.method_of(call)}")


def _operands(flow: Flow, node: cst.CSTNode) -> list[cst.CSTNode]:
    """Those that must share a device with the result."""
    if type(node) is cst.BinaryOperation:
        return [node.left, node.right]
    if type(node) is cst.Comparison:
        only, *more = node.comparisons
        is_plain = more or isinstance(only.operator, cst.Is | cst.IsNot | cst.In | cst.NotIn)
        return [] if is_plain else [node.left, only.comparator]
    if type(node) is not cst.Call or (syntax.method_of(node) in _LEAVE and not flow.callee(node)):
        return []
    given: list[cst.CSTNode] = [*syntax.positional(node)]
    kinds = objects.layer_kinds(flow, node.func)
    if signature := _signature(flow, node):
        given = given if flow.callee(node) else [syntax.receiver_of(node), *given]
        classes = [*signature.positional, *[signature.variadic] * len(given)]
        given = [each for each, mixing in zip(given, classes, strict=False) if mixing]
        given += (each for name, each in syntax.keywords(node).items() if signature.keywords.get(name))
    elif (kinds and kinds <= guarantees.RECURRENT_LAYERS) or conventions.names_loss(flow.name_of(node)):
        given = given[:2]
    else:
        return []
    return [part for each in given for part in _members(each)]


def _members(node: cst.CSTNode) -> list[cst.CSTNode]:
    return [each.value for each in node.elements] if isinstance(node, cst.List | cst.Tuple) else [node]


def _model_of(call: cst.Call) -> cst.CSTNode:
    return syntax.receiver_of(call) if syntax.method_of(call) in libraries.MODEL_ENTRY_POINTS else call.func


def _is_model_call(flow: Flow, node: cst.CSTNode | None) -> bool:
    if type(node) is not cst.Call or flow.callee(node) or not syntax.is_path(model := _model_of(node)):
        return False
    name = syntax.last_name(model)
    uses = (flow.attribute_on(use) for use in flow.same_values(model))
    is_used_as_one = not layers.MODULE_ATTRIBUTES.isdisjoint(uses) or any(map(syntax.method_of, _values(flow, model)))
    return not flow.functions(name) and (conventions.names_model(name) or is_used_as_one)


def _may_be_scalar(flow: Flow, node: cst.CSTNode | None) -> bool:
    if type(node) is cst.Subscript:
        return not any(type(each.slice) is cst.Slice for each in node.slice)
    is_loss = type(node) is cst.Call and ("loss" in flow.name_of(node) or conventions.names_loss(flow.name_of(node)))
    is_whole = type(node) is cst.Call and len(node.args) <= bool(flow.callee(node))
    return is_loss or (is_whole and node is not None and flow.name_of(node) in operators.REDUCTIONS | {"squeeze"})


def _values(flow: Flow, node: cst.CSTNode) -> list[cst.CSTNode]:
    """What a variable or an attribute was given, or was unpacked from. Empty if it may hold anything else."""
    if type(node) is not cst.Name:
        return list(objects.attribute_values(flow, node))
    if parameter := flow.parameter(node):
        return given_for(flow, parameter)
    found = [each.value or (type(each.holder) is cst.Assign and each.holder.value) for each in flow.definitions(node)]
    return [each for each in found if each] if all(found) else []


def given_for(flow: Flow, parameter: cst.Param) -> list[cst.CSTNode]:
    """What the file's own calls pass. Empty if one of them leaves it out, or the function is called unseen."""
    function = flow.function(parameter)
    if function is None or flow.owner(function) or function.decorators or is_handed_around(flow, function):
        return []
    calls = (each for each in calls_of(flow, function) if type(each) is cst.Call)
    given = [dict(bound_arguments(flow, function, call)).get(parameter) for call in calls]
    return [each for each in given if each] if all(given) else []


def _is_on(flow: Flow, node: cst.CSTNode, is_placed: IsPlaced, depth: int) -> bool:
    if (answer := is_placed(node)) is not None or not depth:
        return bool(answer)
    if values := _values(flow, node):
        return all(_is_on(flow, value, is_placed, depth - 1) for value in values)
    return any(_is_on(flow, source, is_placed, depth - 1) for source in _sources(flow, node))


def _sources(flow: Flow, node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    yield from _operands(flow, node)
    if type(node) is cst.UnaryOperation:
        yield node.expression
    elif type(node) is cst.Subscript or (type(node) is cst.Attribute and node.attr.value in _SAME_DEVICE):
        yield node.value
    elif syntax.method_of(node) in layers.MODULE_RETURNS_SELF - _LEAVE:
        yield syntax.receiver_of(node)
    elif type(node) is cst.Call and _is_model_call(flow, node):
        yield from (_model_of(node), *syntax.positional(node)[:1])
