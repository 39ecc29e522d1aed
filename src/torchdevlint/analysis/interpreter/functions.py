"""Follow a call into a project function, where that can tell something and the budget allows it."""

from copy import copy

from torchdevlint import ir
from torchdevlint.analysis.core import branches, escapes, frames, histories, joins, watching
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Bound, ClassValue, Function, Suspended
from torchdevlint.analysis.core.frames import Frame
from torchdevlint.analysis.core.scopes import Scope
from torchdevlint.analysis.interpreter import classes, containers, declarations, guards, imports, type_hints
from torchdevlint.analysis.interpreter.summaries import Recording
from torchdevlint.domain import values
from torchdevlint.domain.devices import Why
from torchdevlint.domain.sites import Activation, Role, Site
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import NONE, Argument, Call, Cells, Instance, Opaque, Partial, Slot, Value
from torchdevlint.semantics import conventions

_DEEPEST_CALL = 12
_MOST_RETURNS = 200  # each exit keeps a copy of all that changed before it


def call(context: Context, function: Function, call: Call, receiver: Value | None = None) -> Value:
    is_model = joins.is_module(receiver)
    if not is_model or context.mode.is_preview or any(each.in_layer for each in context.frame.activation.chain()):
        return _call(context, function, call, receiver)
    fuel, context.fuel = context.fuel, context.model_fuel
    result = _call(context, function, call, receiver)
    context.fuel, context.model_fuel = fuel, context.fuel
    return result


def _call(context: Context, function: Function, call: Call, receiver: Value | None) -> Value:
    hooks = context.hooks
    if function.decorators & conventions.CONTEXT_MANAGER_DECORATORS:
        return Suspended(function, call, receiver)
    hooks.calling(context, function, call, receiver is not None)
    if why := obstacle(context, function) if hooks.matters(context, function, call, receiver) else Why.SKIPPED:
        return hooks.passed_over(context, function, call, receiver, why)
    if not function.is_transparent:
        return _call_wrapped(context, function, call, receiver)
    context.fuel -= 1
    recording = Recording(context, function, call, receiver)
    if (result := recording.recall()) is None:
        with guards.tests_around(context, function):
            result = run(context, prepare(context, function, call, receiver))
        if type(result) is Opaque and function.returns:
            result = declarations.declared_anew(result, type_hints.read(context, function.scope, function.returns))
        recording.remember(result)
    return result


def obstacle(context: Context, function: Function) -> Why | None:
    """What keeps a call from being followed here."""
    activation = context.frame.activation
    if context.fuel <= 0 or activation.depth >= _DEEPEST_CALL or function.usage.returns > _MOST_RETURNS:
        return Why.BUDGET
    node = function.node
    return Why.RECURSION if any(outer.function is node for outer in activation.chain()) else None


def _call_wrapped(context: Context, function: Function, call: Call, receiver: Value | None) -> Value:
    if function.wrapped is None:
        function.wrapped = NONE  # a decorator that calls the function by its name finds nothing to follow
        function.wrapped = _decorate(context, function)
    if not isinstance(function.wrapped, Function | Bound | Partial | Instance):
        return context.hooks.passed_over(context, function, call, receiver, Why.DECORATED)
    if type(function.wrapped) is Function and function.wrapped.is_unwrapped:
        return context.invoke(Bound(function.wrapped, receiver) if receiver else function.wrapped, call)
    given = [Argument(receiver, call.site), *call.positional] if receiver else call.positional
    return context.invoke(function.wrapped, call.with_positional(given))


def _decorate(context: Context, function: Function) -> Value:
    """Apply the project's own decorators, as was done at `def`."""
    value: Value = copy(function)
    value.is_unwrapped = True  # type: ignore[attr-defined]
    frame = frames.outer_frame(context.checked, Scope(function.scope.file, function.scope))
    earlier = context.detached(frame)
    for part in reversed(getattr(function.node, "decorators", ())):
        if ir.name_of(part) not in conventions.TRANSPARENT_DECORATORS:
            meaning = imports.meaning(context, function.scope, ir.callee_path(part))
            if not isinstance(meaning, Function | ClassValue):
                return NONE
            site = earlier.site(part)
            value = earlier.invoke(earlier.evaluate(part), Call(site, [Argument(value, site)]))
    return value


def prepare(context: Context, function: Function, call: Call, receiver: Value | None) -> Frame:
    """The callee's frame, with its arguments bound."""
    outer = context.frame
    if outer.activation.entry.name == "__init__" or outer.activation.role is Role.SETUP:
        function.runs_in_setup |= receiver is outer.receiver
    frame = context.frame = new_frame(context, function, call.site, receiver)
    scope, frame.scope = frame.scope, Scope(frame.scope.file, function.default_scope)
    scope.cells.update(_bind(context, function, call, receiver))
    if frame.receiver is None and function.owner and call.positional and "staticmethod" not in function.decorators:
        frame.receiver = call.positional[0].value
    context.frame, frame.scope, frame.caller, frame.call = outer, scope, outer, call
    call.result_unused = outer.discarded is call.site.node and "backward" not in function.usage.called
    return frame


def _default(context: Context, function: Function, name: str, node: ir.Instruction) -> Value:
    """A list or a dictionary is made once, and shared by all calls."""
    value = function.shared_defaults.get(name) or context.evaluate(node)
    if type(node) is ir.Dict or (type(node) is ir.Collection and node.kind == "list"):
        function.shared_defaults[name] = value
        context.outer_reads.append((function.shared_defaults, name))
    return value


def new_frame(context: Context, function: Function, call: Site | None, receiver: Value | None) -> Frame:
    name = function.owner.name if function.owner and function.name == "__init__" and call is None else function.name
    owner, role = function.owner, context.hooks.role_of(context, function)
    activation = Activation(context.checked, name, role, call, function.usage, function.node)
    activation.in_layer = bool(owner and classes.lineage(context, owner).is_module) or role is Role.FORWARD
    frame = Frame(Scope(function.file, function.scope), activation)
    frame.function, frame.receiver = function, receiver
    frame.parameters = tuple(parameter.name for parameter in function.node.parameters)
    if "device" in frame.parameters:
        activation.device_in_scope, activation.receives_device = "device", True
    return frame


def _bind(context: Context, function: Function, call: Call, receiver: Value | None) -> Cells:
    """Match arguments to parameters. Runs in the callee's still empty frame, where the defaults belong."""
    cells, stars = Cells(), {each.kind: each.name for each in function.node.signature}
    given = [Argument(receiver, call.site), *call.positional] if receiver is not None else call.positional
    by_position = [each for each in function.node.signature if each.kind == "positional"]
    named = dict(call.keywords)
    for index, parameter in enumerate(function.node.parameters):
        name, positional = parameter.name, index < len(by_position)
        if found := given[index] if positional and index < len(given) else named.pop(name, None):
            if not any(isinstance(each, Tensor | Opaque) or joins.is_none(each) for each in joins.options(found.value)):
                context.checked.calls.given_no_tensor.add(parameter)
            cells[name] = found.value
        elif parameter.default is None or call.more_keywords or (positional and call.more_positional):
            cells[name] = Opaque(name)
        else:
            cells[name] = _default(context, function, name, parameter.default)
    spread = [named.pop(name).value for name in list(named) if name.startswith("*")]
    if "*" in stars:
        rest = [value for value, _ in given[len(by_position) :]]
        unknown = [Opaque()] if call.more_positional else []
        cells[stars["*"]] = containers.collection(context, rest + unknown, not unknown, "tuple")
    if "**" in stars:
        extra = values.Mapping({name: value for name, (value, _) in named.items()}, context.tick())
        if call.more_keywords:
            extra.cells[Slot.OTHER_KEYS] = values.Items((Opaque(),), False)
        cells[stars["**"]] = extra
    for value in spread:
        escapes.escape(context, value)
    return cells


def run(context: Context, frame: Frame) -> Value:
    """Run a function's body in its prepared frame, and continue from all of its exits."""
    function, state = frame.function, context.state
    assert function is not None
    outer, mode, context.frame = context.frame, context.mode, frame
    frame.mark, frame.path = len(state.trail), state.path
    if context.observations:
        for parameter in function.node.parameters[frame.receiver is not None :]:
            watching.note(context, parameter.target, frame.scope.cells[parameter.name], is_new=True)
    if function.decorators & conventions.NO_GRAD:
        context.mode = mode._replace(grad=False)
    if isinstance(function.node, ir.Lambda):
        give_back(context, context.evaluate(function.node.body))
    else:
        context.execute(function.node.body.statements)
        give_back(context, NONE)
    result = frame.result
    if frame.exits:
        state.undo(frame.mark)
        result = branches.merge(context, frame.exits)
    if not frame.captured:
        state.forget(frame.mark, frame.scope.cells)
    # A function that only raises is a stub or an error path; its caller carries on with nothing known.
    context.frame, context.mode, context.alive = outer, mode, True
    if frame.yields and not frame.on_yield:
        return containers.collection(context, frame.yields, False)
    return Opaque(function.name) if result is None else result


def give_back(context: Context, value: Value) -> None:
    frame = context.frame
    if not context.alive:
        return
    histories.returned(context, value)
    pending, frame.cleanups = frame.cleanups, ()
    for clean_up in reversed(pending):
        clean_up()
    frame.cleanups = pending
    if frame.activation.call or frame.activation.role is Role.SETUP:  # else nobody continues from here
        if frame.nesting or frame.exits:
            frame.exits.append(branches.leave(context, frame.mark, frame.path, value))
        else:
            frame.result = value
    context.alive = False
