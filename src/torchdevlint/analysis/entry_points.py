"""Where the analysis starts: the top level, then each function and method on unknown arguments."""

from __future__ import annotations

from collections.abc import Iterable

from torchdevlint import ir
from torchdevlint.analysis import life_cycle, outer_state, own_moves, relevance, start_up, unknown_arguments
from torchdevlint.analysis.core import escapes, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import ClassValue, Function
from torchdevlint.analysis.core.frames import Frame
from torchdevlint.analysis.core.scopes import Scope, bound_names
from torchdevlint.analysis.core.state import Fact
from torchdevlint.analysis.interpreter import classes, functions, guards
from torchdevlint.analysis.libraries import device_arguments, module_trees, registration, traces
from torchdevlint.domain import signs
from torchdevlint.domain.conditions import atom
from torchdevlint.domain.devices import Device, DeviceVariable, Kind, may_be_host, may_be_placed
from torchdevlint.domain.history import Loop
from torchdevlint.domain.sites import Role, Site
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import NONE, Call, Cells, Collection, Either, Instance, Opaque, Value
from torchdevlint.semantics import conventions

_SCRIPT_FUEL = 4_000
_FUNCTION_FUEL = 250
_CONSTRUCTOR_FUEL = 500
# An assignment of more values than this that holds no cause of a finding is a table of data, and not worth running.
_LARGEST_PLAIN_ASSIGNMENT = 120
_LINKS = (ir.Assign, ir.Entry, ir.Argument, ir.Index, ir.Attribute, ir.Subscript, ir.Call)  # these count as no values


def run_file(context: Context) -> None:
    context.fuel = context.model_fuel = _SCRIPT_FUEL
    cells = context.frame.scope.cells
    for statement in context.checked.file.body.statements:
        context.alive = True
        if _is_data(statement, cells):
            for name in sorted(statement.usage.variables & cells.keys()):
                escapes.escape(context, cells[name])
            cells.update((name, Opaque(name)) for name in bound_names(statement))
        else:
            context.execute([statement])
        context.state.trail.clear()
    context.services.traits.clear()  # they were found while the file's variables still changed
    _run_waiting(context, context.frame.scope, context.facts.usage)


def _is_data(statement: ir.Instruction, cells: Cells) -> bool:
    usage, parts = statement.usage, statement.descendants if type(statement) is ir.Assign else ()
    if sum(not isinstance(part, _LINKS) for part in parts) <= _LARGEST_PLAIN_ASSIGNMENT:
        return False
    is_about_devices = (
        "torch" in usage.words or signs.deals_in_devices(usage) or usage.calls_any(("to", "cpu", "numpy"))
    )
    return not is_about_devices and not any(type(cells.get(name)) is Tensor for name in usage.variables)


def _run_waiting(context: Context, scope: Scope, usage: ir.Usage) -> None:
    """Run the definitions that the code just run has made."""
    waiting, context.waiting = context.waiting, []
    if not waiting:
        return
    start = len(context.state.trail)
    starters = start_up.find(context, waiting) if scope.parent is None else {}
    initial = dict(scope.cells)
    outer_state.settle(context, scope, usage)
    _run_each(context, starters)
    for function, names in starters.items():
        start_up.apply(context, function, {name: initial.get(name, NONE) for name in names})
    _run_each(context, (definition for definition in waiting if definition not in starters))
    context.state.undo(start)


def _run_each(context: Context, definitions: Iterable[Function | ClassValue]) -> None:
    seen: set[ir.Instruction] = set()
    for definition in definitions:
        if definition.node in seen or (isinstance(definition, Function) and not relevance.matters(context, definition)):
            continue
        seen.add(definition.node)
        mark = len(context.state.trail)
        guards.assume_defined(context, definition)
        with guards.tests_around(context, definition):
            if isinstance(definition, ClassValue):
                _run_class(context, definition)
            else:
                _run_function(context, definition, None)
        context.state.undo(mark)


def _run_function(context: Context, function: Function, receiver: Value | None, fuel: int = _FUNCTION_FUEL) -> Frame:
    frame, file = functions.new_frame(context, function, None, receiver), context.facts.usage
    activation = frame.activation
    if function.nested and function.owner is None:
        activation.in_layer |= context.frame.activation.in_layer
    activation.pure_torch = signs.is_tensor_code(function.usage, file)
    activation.is_internal = _is_internal(function, activation.role, file)
    unknown_arguments.bind(context, frame, receiver)
    if _is_named_for_gpu(function):
        context.state.write(context.state.facts, Fact.GPU_SIDE, 1)
    step = None
    if activation.role in (Role.PLAIN, Role.MODULE_METHOD) or function.name == conventions.TRAINING_STEP:
        site = Site(function.node, activation)
        step = Loop(site, None, len(context.state.trail), context.tick(), long=True, is_call=True)
    context.start_entry(fuel, step)
    with context.under(grad=True):
        (traces.run_scripted if function.decorators & {"script", "script_method"} else functions.run)(context, frame)
    context.step = None
    device_arguments.check_used(context, frame)
    outer, context.frame = context.frame, frame
    _run_waiting(context, frame.scope, function.usage)
    context.frame = outer
    return frame


def _is_internal(function: Function, role: Role, file: ir.Usage) -> bool:
    """Its callers are in this file, so their arguments say more than a guess at any user's would."""
    if function.nested:
        return True
    if function.name.startswith("_") and not function.name.endswith("__"):
        return function.name in file.called
    return role is Role.PLAIN and function.owner is not None and f"self.{function.name}" in file.callees


def _is_named_for_gpu(function: Function) -> bool:
    """By its own name, its class's, or a decorator such as `skipUnless(torch.cuda.is_available())`."""
    words = [function.name, function.owner.name if function.owner else ""]
    for part in getattr(function.node, "decorators", ()):
        words += (*part.usage.words, *part.usage.strings)
    return any(conventions.gpu_polarity(word) > 0 for word in words if word != "amp")


def _run_class(context: Context, cls: ClassValue) -> None:
    state, lineage = context.state, classes.lineage(context, cls)
    _run_fields(context, cls)
    constructor = lineage.method("__init__")
    methods = [method for method in cls.all_methods if method is not constructor]
    mover = own_moves.mover_of(lineage)
    mover = mover if mover and mover.owner is cls else None
    if not (constructor and (mover or relevance.affects_methods(context, constructor))):
        methods = [method for method in methods if relevance.matters(context, method)]
        if not (methods or (constructor and relevance.matters(context, constructor))):
            return
    site = Site(cls.node.target, context.frame.activation)
    instance = classes.new_instance(context, cls, Call(site, []))
    if constructor and len(cls.all_methods) > (constructor.owner is not cls):
        first_event = len(context.events)
        _run_function(context, constructor, instance, _CONSTRUCTOR_FUEL)
        state.write(state.facts, Fact.PATH, None)
        if constructor.owner is not cls:
            del context.events[first_event:]
    skipped = own_moves.skipped_members(context, instance, mover) if mover else {}
    if instance.is_module:
        _hand_to_user(context, instance)
    elif lineage.has_unknown_base:
        escapes.weaken(context, instance)
    if mover:
        own_moves.leave_behind(context, instance, mover, skipped)
    changed = outer_state.changed_attributes(context, lineage)
    restoring = outer_state.forget_changeable(context, instance, changed)
    steps, filled = life_cycle.steps_to_run(lineage, methods), list[Collection]()
    for method in (*steps, *(each for each in methods if each not in steps)):
        mark = len(state.trail)
        if method.name.endswith("epoch_end"):
            life_cycle.refill(context, instance, filled)
        for write in restoring.get(method, ()):
            state.write(*write)
        outer_state.forget_sent_to_host(context, instance, method)
        _run_method(context, method, instance, changed)
        filled += life_cycle.filled_lists(instance, method) if method in steps else ()
        state.undo(mark)


def _run_method(
    context: Context, method: Function, instance: Instance, changed: dict[str, set[Function | None]]
) -> None:
    if method.decorators & {"staticmethod", "classmethod"}:
        _run_function(context, method, None if "staticmethod" in method.decorators else instance.cls)
        return
    mark = len(context.state.trail)
    frame = _run_function(context, method, instance)
    if left := outer_state.left_for_next_call(context, frame, changed):
        context.state.undo(mark)
        for name, value in left.items():
            context.state.write(instance.cells, name, Either(atom(), value, NONE))
        _run_function(context, method, instance)


def _run_fields(context: Context, cls: ClassValue) -> None:
    outer, scope = context.frame, Scope(cls.file, cls.scope)
    for field in (each for each in cls.node.body.statements if type(each) is not ir.Function):
        if field.usage.calls or field.usage.defined or field.usage.variables & scope.cells.keys():
            context.frame, context.alive = Frame(scope, outer.activation), True
            context.execute([field])
        else:
            scope.cells.update((name, Opaque(name)) for name in bound_names(field))
    context.frame = outer
    _run_waiting(context, Scope(cls.file, cls.scope), cls.node.usage)


def _hand_to_user(context: Context, instance: Instance) -> None:
    """Whoever uses a module moves it to a device of their choice."""
    followed = DeviceVariable("self", context.frame.activation, is_module=True)
    layers = [held for held in instance.cells.values() if type(held) is Instance and held.weighted]
    on_host = [layer for layer in layers if may_be_host(places.place_of(layer))]
    is_split = any(may_be_placed(places.place_of(layer)) for layer in layers)
    left_behind = module_trees.move(context, instance, Device(Kind.FOLLOWS, variable=followed), None)
    for layer in on_host if is_split else ():  # a model that places some layers itself may mean to leave the others
        places.forget_place(context, layer)
    registration.report_unregistered(context, instance, left_behind)
