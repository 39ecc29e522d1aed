"""Calls of things that are not known, where PyTorch's conventions still say something."""

from __future__ import annotations

import libcst as cst

from torchdevlint.analysis import (
    checkpoints,
    data_loaders,
    escapes,
    factories,
    graphs,
    joins,
    meetings,
    modules,
    optimizers,
    process,
    retention,
)
from torchdevlint.analysis.context import Context
from torchdevlint.domain.conditions import atom
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Cause, Device, Kind, may_be_host, may_be_placed
from torchdevlint.domain.values import (
    SOME_DIMS,
    Argument,
    Call,
    Const,
    DeviceValue,
    Flag,
    Instance,
    Opaque,
    Parameters,
    Part,
    Slot,
    Species,
    Tensor,
    Value,
)
from torchdevlint.semantics import cuda, libraries
from torchdevlint.source import syntax

_MODULE_SIGNS = frozenset({"parameters", "named_parameters", "eval", "train", "state_dict", "modules", "zero_grad"})
_ENCODERS = frozenset({"encode_plus", "batch_encode_plus", "pad", "__call__", ""})


def call_value(context: Context, callee: Value, call: Call) -> Value:
    name = syntax.last_name(call.site.node)
    if call.constant(None, "return_tensors") == "pt" and "tokeniz" in name.lower():
        return tokenize(context, call, "")
    result = Opaque(name, graph=graphs.through_object(context, name, call))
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
    place = modules.place_of(model)
    moved_here = Slot.PLACE in model.cells or bool(model.sources)
    if moved_here and may_be_placed(place) and call.positional and not context.signs.mention("arallel"):
        callee = call.site.at(getattr(call.site.node, "func", call.site.node))
        inputs = [part for part in meetings.parts_of(call.positional[0], certain=False) if may_be_host(part.device)]
        inputs = [part._replace(certain=part.certain or data_loaders.is_collated(part.value)) for part in inputs]
        meetings.meet(context, call.site, [*inputs[:1], Part(model, place, callee, is_expression=False)])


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
        receiver.cells.setdefault(Slot.STATE, Const(None))
    if name in ("zero_grad", "step"):
        graphs.note_optimizer_call(context)
    if name in ("parameters", "named_parameters"):
        return Parameters(receiver)
    if name in ("eval", "train"):
        modules.set_mode(context, receiver, call)
        return receiver
    if name == "load_state_dict":
        checkpoints.restore(context, receiver, call)
        return Opaque()
    if name == "add_argument":
        process.note_option(context, call)
    elif name == "backward":
        graphs.backward(context, call.positional[0], call)
    elif name in cuda.SYNCHRONISERS:
        process.synchronise(context)
    elif name == "requires_grad_":
        graphs.note_frozen(context)
    elif name == "step":
        optimizers.step_arguments(context, call)
    elif name == "startswith" and getattr(call.value(0), "site", None):
        return Flag(atom(gpu=-1 if call.constant(0) == "cpu" else 1))
    elif call.constant(None, "return_tensors") == "pt" and "tokeniz" in (receiver.name + name).lower():
        return tokenize(context, call, "" if "tokeniz" in name.lower() else name)
    elif name in ("items", "values") and not call.arguments:
        return Opaque(device=joins.device_of(receiver), graph=receiver.graph)
    elif name == "scale" and len(call.arguments) == 1 and (graph := getattr(call.value(0), "graph", None)):
        return Opaque(graph=graph)  # a gradient scaler
    elif name == "append" and len(call.positional) == 1:
        holder = Argument(receiver, call.site.at(syntax.receiver_of(call.site.node)))
        retention.keep(context, holder, call.positional[0], call.site)
    if name in libraries.HARMLESS_METHODS:
        return Opaque()
    graph = graphs.through_unknown(context, call, receiver)
    escapes.escape_arguments(context, call)
    key = call.constant(0) if name in ("get", "pop") else None
    if not isinstance(key, str):
        return Opaque(name, graph=graph)
    return Opaque(key, joins.device_of(receiver) if len(call.arguments) == 1 else UNKNOWN_DEVICE, graph)


def tokenize(context: Context, call: Call, method: str) -> Value:
    """A tokenizer's output is on the CPU."""
    if call.constant(None, "return_tensors") != "pt" or "device" in call.keywords or context.default_device:
        return Opaque()
    device = factories.on_host(context, call.site, Cause.TOKENIZER)
    if method == "encode":
        return Tensor(device, SOME_DIMS)
    if method == "apply_chat_template":  # a tensor or a batch, depending on the release
        encoded = Opaque(device=device)
        encoded.array_like = encoded.batched = True
        return encoded
    if method not in _ENCODERS:
        return Opaque()
    batch = Instance(Species.BATCH, call.site)
    batch.cells[Slot.PLACE] = DeviceValue(device)
    return batch
