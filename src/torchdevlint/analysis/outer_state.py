"""What a function may assume of the variables and attributes that other code can change."""

from collections import Counter

from torchdevlint import ir
from torchdevlint.analysis.core import escapes, joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import ClassValue, Function, Lineage
from torchdevlint.analysis.core.frames import Frame
from torchdevlint.analysis.core.scopes import Scope
from torchdevlint.analysis.core.state import Fact, Write
from torchdevlint.analysis.interpreter import classes
from torchdevlint.analysis.libraries import module_trees
from torchdevlint.domain import signs
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Kind, Why, unknown
from torchdevlint.domain.tensors import REGISTERED, Tensor
from torchdevlint.domain.values import Collection, Const, Either, Instance, Items, Mapping, Opaque, Slot, Value
from torchdevlint.linker import Project, names
from torchdevlint.semantics import conventions

_CHANGEABLE = unknown(Why.CHANGEABLE)
_PLACING = (".to", ".cuda", "device")


def settle(context: Context, scope: Scope, usage: ir.Usage) -> None:
    """A function may be called at any time, so it must not rely on outer variables that change."""
    for name, value in list(scope.cells.items()):
        if isinstance(value, Collection | Mapping):
            escapes.weaken(context, value)
        elif name in usage.outer_names or _may_be_rebound(context, scope, str(name), value):
            context.state.write(scope.cells, name, Opaque(str(name), _CHANGEABLE))
        elif joins.is_module(value) and any(_sends_to_host(call, name) for call in usage.calls):
            module_trees.move(context, value, UNKNOWN_DEVICE, None)
        elif type(value) is Instance:
            escapes.weaken(context, value)
    # Conditions of the enclosing code hold for its definitions only as far as they guard CUDA.
    context.state.write(context.state.facts, Fact.PATH, None)


def _may_be_rebound(context: Context, scope: Scope, name: str, value: Value) -> bool:
    """To something on another device: by the code around the function, or by a file that imports this one."""
    is_located = joins.device_of(joins.narrow(value)).kind not in (Kind.UNKNOWN, Kind.FOLLOWS)
    if is_located and (scope.parent or name in scope.module.rebound):
        return True
    project = context.checked.project
    uses = project.attributes(name, scope.file) if type(value) is Tensor and not scope.parent else ()
    stores = (each for each in uses if each.stored or (ir.attribute_on(each) == "data" and each.parent.stored))
    return any(found.file is scope.file for each in stores for found in names.definitions(project, each))


def forget_sent_to_host(context: Context, instance: Instance, method: Function) -> None:
    """Another method may call this one after it has sent the object, or a model of it, to the CPU."""
    path, lineage = f"self.{method.name}", classes.lineage(context, instance.cls)
    for caller in lineage.callers.get(path, ()):
        last = max(each.node.order for each in caller.usage.calls if each.path == path)
        for call in (each for each in caller.usage.calls if each.node.order < last):
            owner = call.path.rpartition(".")[0]
            if owner.partition(".")[0] == "self" and _sends_to_host(call, owner):
                escapes.lose_module(context, instance if owner == "self" else instance.cells.get(owner.split(".")[1]))


def _sends_to_host(call: ir.CallUse, name: object) -> bool:
    return call.path == f"{name}.cpu" or (call.path == f"{name}.to" and "cpu" in call.node.usage.strings)


def changed_attributes(context: Context, lineage: Lineage) -> dict[str, set[Function | None]]:
    """For each attribute, the methods that may change it after construction; None for code outside the class."""
    changed: dict[str, set[Function | None]] = {}
    for method in lineage.methods:
        if method.name != "__init__" and not (method.runs_in_setup and not signs.deals_in_devices(method.usage)):
            for name in method.changed_attributes:
                changed.setdefault(name, set()).add(method)
    for name in _moved_from_outside(context.checked.file):
        if not conventions.names_device(name):
            changed.setdefault(name, set()).add(None)
    return changed


def forget_changeable(
    context: Context, instance: Instance, changed: dict[str, set[Function | None]]
) -> dict[Function | None, list[Write]]:
    """Forget what methods may change. Gives, for each method, the writes that bring back what it alone changes."""
    state, restoring = context.state, dict[Function | None, list[Write]]()
    holders = Counter(instance.cells.values())
    for name, value in list(instance.cells.items()):
        if not isinstance(name, str):
            continue
        changers, mark = changed.get(name, set()), len(state.trail)
        is_held_model = any(map(joins.is_module, joins.options(value))) and not instance.is_module
        if is_held_model and not changers and _is_moved_by_user(context, instance, name):
            changers = {None}
        if type(value) is Const and not isinstance(value.value, str):  # a setting, which any user may override
            state.write(instance.cells, name, Opaque(name, _CHANGEABLE))
        elif changers:
            _forget(context, instance, name, value)
            if len(changers) == 1 and not (holders[value] > 1 and isinstance(value, Instance | Collection)):
                writes = restoring.setdefault(next(iter(changers)), [])
                if type(value) is Collection:  # earlier calls may have added to it
                    writes += (
                        (cells, key, Items((*old.values, Opaque()), False)) for cells, key, old in state.trail[mark:]
                    )
                else:
                    writes += (write for write in reversed(state.trail[mark:]) if write[2] is not None)
        else:
            for held in joins.options(value):
                _forget_own_changes(context, held)
    return restoring


def _is_moved_by_user(context: Context, instance: Instance, name: str) -> bool:
    """A subclass, other code in a file that names the class, or a loop over any object's members, moves this one."""
    project, cls = context.checked.project, instance.cls.node
    uses = (use for file in project.files_naming(cls.name, near=cls.file) for use in file.attributes(name))
    moved = (use for use in uses if ir.attribute_on(use) in ("to", "cuda") and not cls.holds(use))
    owners = [ir.class_of_self(use.value) for use in moved]
    is_named = any(owner is None or cls in names.lineage(project, owner) for owner in owners)
    return (
        is_named
        or _is_passed_through_helper(project, name, cls.file)
        or project.remembered(escapes.are_moved_by_listing, cls.file)
    )


def _is_passed_through_helper(project: Project, name: str, near: ir.File) -> bool:
    """`trainer.model = prepare(trainer.model)`, for any object but `self`."""
    stores = (each for each in project.attributes(name, near) if each.stored and not ir.class_of_self(each.value))
    return any(type(new := ir.assigned_to(each)) is ir.Call and ir.dotted(each) in new.usage.reads for each in stores)


def _forget_own_changes(context: Context, held: Value) -> None:
    """The methods of a held object may have run before, too."""
    if type(held) is not Instance or type(held.cls) is not ClassValue or held.is_module:
        return
    for name in changed_attributes(context, classes.lineage(context, held.cls)):
        if isinstance(value := held.cells.get(name), Tensor | Either):
            _forget(context, held, name, value)


def _forget(context: Context, instance: Instance, name: str, value: Value) -> None:
    if type(value) is Instance:
        if not (instance.is_module and value.is_module):
            escapes.weaken(context, value)
    elif type(value) is Collection:
        context.state.write(value.cells, Slot.ITEMS, Items((Opaque(),), False))
    elif not (type(value) is Tensor and value.role in REGISTERED):
        context.state.write(instance.cells, name, Opaque(name, _CHANGEABLE))


@ir.remembered
def _moved_from_outside(file: ir.File) -> set[str]:
    """Attributes that code outside their class moves or replaces."""
    found = set()
    for usage in (part.usage for part in file.parts):
        told = {call.path for call in usage.calls if "device" in call.keywords}
        placed = (each for each in usage.transfers if each.source in told or each.source.endswith(_PLACING))
        for path in (*signs.receivers_of(usage, ("to", "cuda")), *(each.target for each in placed)):
            owner, _, name = path.rpartition(".")
            if owner and owner != "self":
                found.add(name)
    return found


def left_for_next_call(context: Context, frame: Frame, changed: dict[str, set[Function | None]]) -> dict[str, Value]:
    """The tensors beside the module's weights that a method alone stores, and reads."""
    method, left = frame.function, dict[str, Value]()
    assert method is not None
    for name, value in frame.stored_on_self.items():
        followed = value.device.variable if type(value) is Tensor and value.device.kind is Kind.FOLLOWS else None
        is_read = any(ir.names_in(path)[:2] == ("self", name) for path in method.usage.reads)
        is_own = changed.get(str(name)) == {method}
        if followed and is_read and is_own:
            beside = places.place_of(frame.receiver) if type(frame.receiver) is Instance else UNKNOWN_DEVICE
            if beside.kind is Kind.FOLLOWS and (followed.is_module or followed.feeds_layer):
                left[str(name)] = Tensor(beside, getattr(value, "ndim", None))
    return left


def left_unmoved(frame: Frame, lineage: Lineage) -> dict[str, Value]:
    """The parts of a batch that a method stores as they came, while it moves others. The other methods read them."""
    left = dict[str, Value]()
    for name, value in frame.stored_on_self.items():
        batch = joins.device_of(value).unmoved
        if batch and batch.moved_to and ("self", name) not in signs.moved_members(lineage.usage):
            left[str(name)] = value
    return left
