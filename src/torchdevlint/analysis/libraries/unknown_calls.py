"""Calls of values that are not known, where PyTorch's conventions still say something."""

from __future__ import annotations

import libcst as cst

from torchdevlint.analysis.core import escapes, histories, joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import Model
from torchdevlint.analysis.libraries import (
    batches,
    checkpoints,
    environment,
    late_moves,
    library_objects,
    modules,
    optimizers,
)
from torchdevlint.analysis.tensors import (
    autograd,
    gpu_state,
    mixing,
    moves,
    retention,
    tensor_items,
    tensor_members,
    unknown_tensors,
)
from torchdevlint.domain.conditions import atom
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Device, Kind, may_be_host, may_be_placed
from torchdevlint.domain.tensors import Parameters, Part, Tensor
from torchdevlint.domain.values import Argument, Call, Const, Declared, Flag, Instance, Opaque, Slot, Value
from torchdevlint.semantics import cuda, libraries, signs
from torchdevlint.source import syntax

_MODULE_SIGNS = frozenset({"parameters", "named_parameters", "eval", "train", "state_dict", "modules", "zero_grad"})


def call_value(context: Context, callee: Value, call: Call) -> Value:
    name = context.name_of(call.site.node)
    if call.constant(None, "return_tensors") == "pt" and "tokeniz" in name.lower():
        return batches.tokenize(context, call, "")
    result = Opaque(name, graph=autograd.through_object(context, name, call))
    if type(callee) is Opaque:
        callee.polymorphic = True
        _check_input(context, callee, call)
        if _may_be_layer(context, callee, call):
            result.device = input_device(call)
            modules.note_evaluation(context, callee, call, result)
            _escape_objects(context, call)
            return result
    escapes.escape_arguments(context, call)
    return result


def _check_input(context: Context, model: Opaque, call: Call) -> None:
    """A model of unknown class that this code has moved, against its first input."""
    place = places.place_of(model)
    moved_here = Slot.PLACE in model.cells or bool(model.sources)
    if moved_here and may_be_placed(place) and call.positional and not signs.wraps_models(context.facts.index):
        callee = call.site.at(getattr(call.site.node, "func", call.site.node))
        inputs = [part for part in mixing.parts_of(call.positional[0], certain=False) if may_be_host(part.device)]
        inputs = [part._replace(certain=part.certain or mixing.is_collated(part.value)) for part in inputs]
        mixing.meet(context, call.site, [*inputs[:1], Part(model, place, callee, is_expression=False)])


def _escape_objects(context: Context, call: Call) -> None:
    """A layer does not back-propagate its inputs, so their graphs stay accounted for."""
    for value, _ in call.arguments:
        if isinstance(value, Tensor | Opaque):
            escapes.used_on_host(value)
        else:
            escapes.escape(context, value)


def _may_be_layer(context: Context, callee: Opaque, call: Call) -> bool:
    """A callable that is an argument, a moved object or a module's attribute gives results beside its input."""
    if callee.device.kind is not Kind.UNKNOWN or Slot.PLACE in callee.cells or Slot.EVALUATING in callee.cells:
        return True
    node, receiver = call.site.node, context.frame.receiver
    on_self = isinstance(node, cst.Call) and (syntax.dotted(node.func) or "").startswith("self.")
    return on_self and type(receiver) is Instance and receiver.is_module


def input_device(call: Call) -> Device:
    device = joins.device_of(joins.narrow(call.arguments[0].value)) if call.arguments else UNKNOWN_DEVICE
    return UNKNOWN_DEVICE if may_be_host(device) else device


def call_method(context: Context, receiver: Opaque, call: Call) -> Value:
    name = call.name
    if name in _MODULE_SIGNS or name == "step":
        receiver.polymorphic = True
        receiver.cells.setdefault(Slot.USED_AS_MODEL, Const(None))
    if name in ("zero_grad", "step"):
        autograd.note_optimizer_call(context)
    if name in ("parameters", "named_parameters"):
        return Parameters(receiver)
    if name in ("eval", "train"):
        modules.set_mode(context, receiver, call)
        return receiver
    if name == "load_state_dict":
        checkpoints.restore(context, receiver, call)
        return Opaque()
    if name == "add_argument":
        environment.note_option(context, call)
    elif name == "backward":
        autograd.backward(context, call.positional[0], call)
    elif name in cuda.SYNCHRONISERS:
        gpu_state.synchronise(context)
    elif name == "requires_grad_":
        autograd.note_frozen(context)
    elif name == "step":
        optimizers.step_arguments(context, call)
    elif name == "startswith" and getattr(call.value(0), "site", None):
        return Flag(atom(gpu=-1 if call.constant(0) == "cpu" else 1))
    elif call.constant(None, "return_tensors") == "pt" and "tokeniz" in (receiver.name + name).lower():
        return batches.tokenize(context, call, "" if "tokeniz" in name.lower() else name)
    elif name in ("items", "values") and not call.arguments:
        view = Opaque(device=joins.device_of(receiver), graph=receiver.graph)
        if receiver.declared and len(members := receiver.declared.members) == 1:
            view.declared = Declared(
                members=members if name == "values" else (Declared(members=(Declared(), *members)),)
            )
        return view
    elif name == "scale" and len(call.arguments) == 1 and (graph := getattr(call.value(0), "graph", None)):
        return Opaque(graph=graph)  # a gradient scaler
    elif name == "append" and len(call.positional) == 1:
        holder = Argument(receiver, call.site.at(syntax.receiver_of(call.site.node)))
        retention.keep(context, holder, call.positional[0], call.site, None)
    if name in libraries.HARMLESS_METHODS:
        return Opaque()
    graph = histories.through_unknown(context, call, receiver)
    escapes.escape_arguments(context, call)
    key = call.constant(0) if name in ("get", "pop") else None
    if not isinstance(key, str):
        return Opaque(name, graph=graph)
    return Opaque(key, joins.device_of(receiver) if len(call.arguments) == 1 else UNKNOWN_DEVICE, graph)


def _attribute(context: Context, owner: Opaque, name: str, node: cst.Attribute, called: bool) -> Value:
    if name == "param_groups" and not called:
        return library_objects.groups(context)
    return unknown_tensors.attribute(context, owner, name, node, called)


def _method(context: Context, receiver: Opaque, call: Call) -> Value:
    if call.name in tensor_members.MOVES:
        return moves.move(
            context, receiver, call, lambda part, target: late_moves.note_move(context, part, target, call.site)
        )
    return unknown_tensors.method(context, receiver, call) or call_method(context, receiver, call)


UNKNOWN: Model[Context] = Model(
    attribute=_attribute,
    store=unknown_tensors.store,
    call=call_value,
    method=_method,
    item=tensor_items.unknown_item,
    store_item=tensor_items.store_unknown_item,
    iterate=tensor_items.iterate,
)
