"""Which definitions can matter, so that the others are not run.

Every finding has a cause: a tensor or layer made on the CPU, a move, a load, a wrap, a host-only call, a loss. A
function matters if it or the definitions that it names hold one, or if its caller brings one. Most model code has none.
"""

from __future__ import annotations

from collections.abc import Iterable

from torchdevlint import ir
from torchdevlint.analysis import traits
from torchdevlint.analysis.core import contents, joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Function
from torchdevlint.analysis.libraries import built_models
from torchdevlint.analysis.tensors import autograd
from torchdevlint.analysis.traits import Trait
from torchdevlint.domain import signs, values
from torchdevlint.domain.devices import Device, Kind, leaves, may_be_placed
from torchdevlint.domain.sites import Role
from torchdevlint.domain.tensors import Checkpoint, DeviceValue, GlobalRank, StateDict, Tensor
from torchdevlint.domain.values import Call, Const, Either, Instance, ObjectKind, Opaque, Value
from torchdevlint.semantics import conventions

_CAUSES = Trait.OWN_CAUSE | Trait.NEEDS_CALLERS | Trait.CAUSE_FOR_CALLERS
_SEEN_BY_CALLERS = Trait.CAUSE_FOR_CALLERS | Trait.DECIDES_DEVICES | Trait.BUILDS_LAYERS
_ASKS_ABOUT_TENSORS = frozenset({"device", "shape", "size", "ndim", "dtype", "type_as"})
_WIDEST_OBJECT = 200  # attributes; to look through more costs as much as to follow the call
_TELLING = (Checkpoint, GlobalRank, StateDict)
_CONCRETE = (Kind.HOST, Kind.GPU, Kind.CHOICE)


def matters(context: Context, function: Function, call: Call | None = None, receiver: Value | None = None) -> bool:
    """Whether to run a function: for this call or, without one, on unknown arguments."""
    return function.nested or context.observations is not None or _has_cause(context, function, call, receiver)


def _has_cause(context: Context, function: Function, call: Call | None, receiver: Value | None) -> bool:
    found, mode, frame = traits.of(context, function), context.mode, context.frame
    if call is None:
        return _matters_alone(function, found)
    given = [value for value, _ in call.arguments]
    is_module = joins.is_module(receiver)
    is_decorator = frame.activation.function is None and any(getattr(value, "is_unwrapped", False) for value in given)
    if mode.trace or is_decorator or (is_module and function.name == "__init__"):
        return True
    if mode.is_preview:
        held = _Held(context, [receiver, *given])
        wanted = Trait.WRITES_STATE if mode.replica else Trait.PLACES | Trait.DECIDES_DEVICES
        return bool((found | held.traits) & wanted) or (not mode.replica and any(map(may_be_placed, held.devices)))
    if found & _SEEN_BY_CALLERS or (found & Trait.COMPUTES_LOSS and context.loop and mode.grad):
        return True
    if function.file is context.checked.file and frame.activation.entry.role is Role.SCRIPT:
        if not is_module:
            return True  # it may use the script's variables, which are still changing
    if receiver is frame.receiver and frame.activation.role is Role.SETUP and found & Trait.WRITES_STATE:
        return True
    held = _Held(context, [receiver, *given])
    if held.traits & Trait.CAUSE_FOR_CALLERS:
        return True
    if is_module and frame.activation.in_layer and _is_plain_layer(function, held):
        return not _agree(held.devices)
    return held.tells


def _is_plain_layer(function: Function, held: _Held) -> bool:
    """Its result is one tensor beside its weights, so running it shows nothing unless devices are mixed."""
    gives_several = any(each.target == ir.RETURNED and each.in_container for each in function.usage.kept)
    return function.name == "forward" and not gives_several and not held.traits & Trait.DECIDES_DEVICES


def _agree(devices: list[Device]) -> bool:
    known = [leaf for device in devices for leaf in leaves(device) if leaf.kind is not Kind.UNKNOWN]
    return len({(leaf.kind, leaf.family, leaf.ordinal) for leaf in known}) < 2


class _Held:
    """What is in some values: the devices of their tensors and modules, and the traits of their classes."""

    def __init__(self, context: Context, given: Iterable[Value | None]) -> None:
        self.traits = 0
        self.devices: list[Device] = []
        self.tells = False  # they hold something that unknown arguments would not
        waiting, seen = list(given), set[Value]()
        while waiting:
            value = waiting.pop()
            if isinstance(value, Tensor | Opaque | DeviceValue):
                if value.device.kind is not Kind.UNKNOWN:
                    self.devices.append(value.device)
                self.tells |= _is_presumed_on_host(value)
                if not self.tells and (graph := getattr(value, "graph", None)):
                    self.tells = autograd.may_be_kept(graph)
            elif isinstance(value, Const):
                self.tells |= value.site is not None and isinstance(value.value, str)
            elif value is None or value in seen:
                continue
            elif isinstance(value, Either | values.Items | values.Collection | values.Mapping):
                seen.add(value)
                waiting += contents.members(value)
            elif isinstance(value, Instance) and len(value.cells) > _WIDEST_OBJECT:
                self.traits |= Trait.ALL
            elif isinstance(value, Instance):
                seen.add(value)
                waiting += value.cells.values()
                self.traits |= traits.of(context, value.cls) if value.cls else 0
                self.tells |= value.kind not in (ObjectKind.PLAIN, ObjectKind.MODULE)
            else:
                self.tells |= type(value) in _TELLING or (type(value) is Function and value.nested)
        self.tells = self.tells or any(leaf.kind in _CONCRETE for device in self.devices for leaf in leaves(device))


def _is_presumed_on_host(value: Tensor | Opaque | DeviceValue) -> bool:
    if batch := value.device.unmoved:
        return batch.is_backed or batch.moved_to is not None
    return (
        type(value) is Opaque and built_models.built_origin(value) is not None and conventions.names_model(value.name)
    )


def _matters_alone(function: Function, found: int) -> bool:
    name = function.name
    is_helper = function.owner is None and not conventions.names_forward(name)
    if is_helper and found & Trait.DELEGATES and not found & Trait.NEEDS_CALLERS:
        return False  # the callee's own analysis sees the same unknown arguments
    may_keep_loss = name == conventions.TRAINING_STEP or not conventions.names_forward(name)
    if found & _CAUSES or (may_keep_loss and found & Trait.COMPUTES_LOSS and name != "__init__"):
        return True
    if not found & Trait.BUILDS_LAYERS:
        return False
    if function.owner:
        return not conventions.names_setup(name) or bool(name == "__init__" and found & Trait.KEEPS_LAYERS)
    # No argument of any other function is taken to be on a GPU.
    asks = function.usage.mentions(_ASKS_ABOUT_TENSORS) or signs.has_word_with(function.usage, "device", "new_")
    return conventions.names_forward(name) or asks


def affects_methods(context: Context, constructor: Function) -> bool:
    """Whether a constructor may leave something behind on which any method can go wrong."""
    return bool(traits.of(context, constructor) & (Trait.CAUSE_FOR_CALLERS | Trait.NEEDS_CALLERS))


def constructor_can_wait(context: Context, constructor: Function, call: Call) -> bool:
    """A module's constructor can wait until the module is used, unless it may do something with its arguments."""
    if context.frame.activation.entry.role is Role.SCRIPT and not context.frame.activation.in_layer:
        return False
    return not _Held(context, (value for value, _ in call.arguments if type(value) is not Function)).tells
