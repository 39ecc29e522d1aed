"""What is registered in a module, and so moves with it."""

from __future__ import annotations

from typing import NamedTuple

from torchdevlint.analysis.core import contents, escapes, joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.interpreter import classes, containers
from torchdevlint.analysis.libraries import late_moves
from torchdevlint.analysis.tensors import placement
from torchdevlint.domain import values
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Cause, Device, Kind, Origin, Why, may_be_host, unknown
from torchdevlint.domain.sites import Site
from torchdevlint.domain.tensors import REGISTERED, DeviceValue, Tensor, TensorRole
from torchdevlint.domain.values import NONE, Call, Const, Either, Instance, Opaque, Slot, Value
from torchdevlint.semantics import layers


def place_new(context: Context, module: Instance, call: Call) -> None:
    """A project module starts on the default device; its own layers may be elsewhere."""
    elsewhere = context.default_device or ("device" in call.keywords and UNKNOWN_DEVICE)
    places.place(context, module, elsewhere or Device(Kind.HOST, Origin(call.site, Cause.LAYER)))


SCATTERED = unknown(Why.SCATTERED)


class LeftBehind(NamedTuple):
    """A plain list, tuple or dictionary attribute, and the layers or parameters in it that did not move."""

    owner: Instance
    name: str
    holder: values.Collection | values.Mapping
    members: list[Instance | Tensor]


def inherited_constructor(context: Context, instance: Instance, call: Call) -> None:
    """`__init__` of a library's base class, which registers any modules that it is given."""
    context.state.write(instance.cells, Slot.INITIALISED, NONE)
    if instance.is_module and any(name.endswith(tuple(layers.CONTAINERS)) for name in _libraries(context, instance)):
        for value, _ in call.arguments:
            for member in containers.content(context, value).values if type(value) is values.Collection else [value]:
                adopt(context, instance, member)
    else:
        escapes.escape_arguments(context, call)
    if "device" in call.keywords or call.more_keywords or call.more_positional:
        places.forget_place(context, instance)


def _libraries(context: Context, instance: Instance) -> list[str]:
    return classes.lineage(context, instance.cls).libraries if instance.cls else []


def adopt(context: Context, module: Instance, child: Value) -> None:
    """Register a child under a name that is not known."""
    classes.force(context, module)
    children = module.cells.get(Slot.CHILDREN)
    if type(children) is values.Mapping:
        containers.store(context, children, None, child)
    elif type(children) is values.Collection:
        containers.append(context, children, values.Items((child,), True))
    else:
        context.state.write(module.cells, Slot.CHILDREN, containers.collection(context, [child], False))


def move(context: Context, module: Instance, device: Device, site: Site | None) -> list[LeftBehind]:
    """Move a module in place. Gives what stayed behind in its plain containers, and in those of its parts."""
    plain: list[tuple[Instance, str, values.Collection | values.Mapping]] = []
    if site is not None:
        _move_aliases(context, module, device)
    _move_tree(context, module, device, site, set(), plain)
    left: list[LeftBehind] = []
    for owner, name, holder in plain:
        members = [] if may_be_host(device) else _still_on_host(holder, set())
        # The class's own analysis reports the layers that it builds. A caller's layers are reported at their use.
        built = (owner if owner.cls else module).created
        if members and not all(type(each) is Instance and each.created < built for each in members):
            left.append(LeftBehind(owner, name, holder, members))
            escapes.weaken(context, holder)
        elif owner is module and not members:
            left.append(LeftBehind(owner, name, holder, []))
    return left


def _move_aliases(context: Context, module: Instance, device: Device) -> None:
    """A parameter moves in place, and so does a variable that holds it."""
    cells = context.frame.scope.cells
    weights = {name: held for name, held in cells.items() if type(held) is Tensor and held.role is TensorRole.PARAMETER}
    for part in contents.submodules(module) if weights else ():
        origin = places.place_of(part).origin
        for name, weight in weights.items():
            is_of_layer = origin is not None and origin.cause is Cause.LAYER and weight.device.origin is origin
            if is_of_layer or any(held is weight for held in part.cells.values()):
                context.state.write(cells, name, Tensor(device, weight.ndim, None, weight.role))


def _move_tree(
    context: Context,
    value: Value,
    device: Device,
    site: Site | None,
    seen: set[Value],
    plain: list[tuple[Instance, str, values.Collection | values.Mapping]],
) -> Value:
    """Move a registered value, and give what its owner holds afterwards."""
    if type(value) is Tensor:
        return Tensor(device, value.ndim, None, value.role) if value.role in REGISTERED else value
    if type(value) is Either:
        then, otherwise = (
            _move_tree(context, side, device, site, seen, plain) for side in (value.then, value.otherwise)
        )
        return (
            value if then is value.then and otherwise is value.otherwise else Either(value.condition, then, otherwise)
        )
    if type(value) is values.Items:
        return values.Items(
            tuple(_move_tree(context, item, device, site, seen, plain) for item in value.values), value.exact
        )
    if type(value) is Opaque and site is not None:
        context.state.write(value.cells, Slot.PLACE, DeviceValue(UNKNOWN_DEVICE))
    if type(value) is Opaque and device is not SCATTERED:
        escapes.drop_presumptions(value)
    if type(value) is not Instance or not value.is_module or value in seen:
        return value
    seen.add(value)
    if may_be_host(device) and places.place_of(value).kind is not Kind.HOST:
        classes.force(context, value)  # if it ran later, its parts would be on the CPU on the other paths too
    if Slot.HOOKED in value.cells:
        device = UNKNOWN_DEVICE
    hooked = value.cls is not None and _has_move_hook(context, value)
    if site is not None:
        late_moves.note_move(context, value, device, site, is_custom=hooked)
        if device.kind in (Kind.UNKNOWN, Kind.FOLLOWS):
            placement.note_moved(places.place_of(value))
    write = context.state.write
    for key, held in list(value.cells.items()):
        if key is Slot.CHILDREN and isinstance(held, values.Collection | values.Mapping):
            for name, child in list(held.cells.items()):
                write(held.cells, name, _move_tree(context, child, device, site, seen, plain))
        if not isinstance(key, str) or type(held) is Const:
            continue
        moved = _move_tree(context, held, device, site, seen, plain)
        if moved is not held:
            write(value.cells, key, moved)
        elif hooked:
            if not getattr(held, "is_module", False):
                escapes.weaken(context, held)
            write(value.cells, key, escapes.weakened(held))
        else:
            plain += (
                (value, key, each)
                for each in joins.options(held)
                if isinstance(each, values.Collection | values.Mapping)
            )
    write(value.cells, Slot.PLACE, DeviceValue(device))
    if Slot.UNMOVED in value.cells:
        write(value.cells, Slot.UNMOVED, NONE)
    return value


def _has_move_hook(context: Context, module: Instance) -> bool:
    lineage = classes.lineage(context, module.cls)
    return lineage.has_unknown_base or any(lineage.method(name) for name in layers.MOVE_HOOKS)


def _still_on_host(value: Value, seen: set[Value]) -> list[Instance | Tensor]:
    if type(value) is Instance:
        return [value] if value.is_module and may_be_host(places.place_of(value)) else []
    if type(value) is Tensor:
        return [value] if value.role is TensorRole.PARAMETER and may_be_host(value.device) else []
    if value in seen:
        return []
    seen.add(value)
    return [member for part in contents.members(value) for member in _still_on_host(part, seen)]


def note_made(context: Context, module: Instance, call: Call) -> None:
    place_new(context, module, call)
    module.weighted = any(layers.has_weights(name.rpartition(".")[2]) for name in _libraries(context, module))


def repeat_move(context: Context, module: Instance, place: Device) -> None:
    """The constructor has only now been run, and the module had moved before."""
    if place.kind is not Kind.HOST:
        move(context, module, place, None)


def has_moved_part(module: Instance) -> bool:
    with_weights = (part for part in contents.submodules(module)[1:] if part.weighted or part.cls)
    return not all(may_be_host(places.place_of(part)) for part in with_weights)
