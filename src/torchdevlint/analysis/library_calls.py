"""Send a call of a library's function or class to its model."""

from __future__ import annotations

from torchdevlint.analysis import (  # noqa: F401  (importing a model registers it)
    arithmetic,
    builtin_calls,
    checkpoints,
    data_loaders,
    distributed,
    escapes,
    factories,
    graphs,
    host_uses,
    joins,
    layer_calls,
    library_objects,
    optimizers,
    placement,
    process,
    traces,
    unknown_calls,
    wrappers,
)
from torchdevlint.analysis.context import HANDLERS, Context
from torchdevlint.domain.devices import UNKNOWN_DEVICE
from torchdevlint.domain.values import Array, Call, Collection, Instance, Opaque, Shape, Tensor, Value
from torchdevlint.semantics import layers, libraries, operators
from torchdevlint.semantics.libraries import Behaviour


def call(context: Context, call: Call) -> Value:
    name = call.name
    if handler := HANDLERS.get(name):
        return handler(context, call)
    if signature := operators.signature(name):
        return arithmetic.operator_call(context, call, signature)
    package, _, last = name.rpartition(".")
    if package == "torch.nn" and last[:1].isupper():
        return layer_calls.construct(context, call, last)
    if package == "torch.optim" and last in layers.OPTIMIZERS:
        return optimizers.construct(context, call, last)
    if package == "torch.distributions" and last[:1].isupper():
        return library_objects.distribution(context, call)
    if package == "builtins":
        return Opaque(last)
    behaviour = libraries.behaviour(name)
    if behaviour is Behaviour.HOST_ONLY:
        return _host_only(context, call)
    if behaviour is Behaviour.PASS_THROUGH and call.arguments:
        return call.arguments[0].value
    if behaviour and (made := library_objects.construct(context, call, behaviour)):
        return made
    if name in libraries.ARRAY_MAKERS:
        return Array(call.site)
    if not name.startswith("torch."):
        placement.hand_over(context, call)
    graph = graphs.through_unknown(context, call)
    for value, _ in call.arguments:
        if behaviour is not Behaviour.HARMLESS or not isinstance(value, Instance | Collection | Tensor | Opaque):
            escapes.escape(context, value)
        else:
            escapes.used_on_host(value)
    device = unknown_calls.input_device(call) if libraries.keeps_device(name) else UNKNOWN_DEVICE
    return Opaque(last, device, graph if behaviour is not Behaviour.HARMLESS or name.startswith("torch") else None)


def _host_only(context: Context, call: Call) -> Value:
    library = call.name.partition(".")[0]
    for given in call.positional[: 1 if library == "numpy" and "save" not in call.name else 2]:
        host_uses.use(context, given, libraries.title(library))
        if not isinstance(given.value, Tensor | Opaque | Collection):
            escapes.escape(context, given.value)
    first = joins.narrow(call.value(0) or Opaque())
    is_listed = call.name.endswith("array") and isinstance(first, Collection | Array | Shape)
    return Array(call.site) if is_listed or call.name in libraries.ARRAY_MAKERS else Opaque()
