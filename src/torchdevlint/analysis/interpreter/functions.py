"""Follow a call into a project function."""

from copy import copy

from torchdevlint import ir
from torchdevlint.analysis.core import branches, doubts, escapes, frames, histories, joins, watching, widening
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Bound, ClassValue, Function, Suspended
from torchdevlint.analysis.core.frames import Frame
from torchdevlint.analysis.core.scopes import Scope
from torchdevlint.analysis.interpreter import classes, containers, declarations, guards, imports, type_hints
from torchdevlint.domain import values
from torchdevlint.domain.devices import Why
from torchdevlint.domain.sites import Activation, Role, Site
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import NONE, Argument, Call, Cells, Instance, Opaque, Partial, Slot, Value
from torchdevlint.semantics import conventions


def call(context: Context, function: Function, call: Call, receiver: Value | None = None) -> Value:
    def follow() -> Value:
        with guards.tests_around(context, function):
            return run(context, prepare(context, function, call, receiver))

    if function.decorators & conventions.CONTEXT_MANAGER_DECORATORS:
        return Suspended(function, call, receiver)
    context.hooks.calling(context, function, call, receiver is not None)
    if not function.is_transparent:
        return _call_wrapped(context, function, call, receiver)
    if any(outer.function is function.node for outer in context.frame.activation.chain()):
        return context.hooks.passed_over(context, function, call, receiver, Why.RECURSION)
    result = context.hooks.followed(context, function, call, receiver, follow)
    if type(result) is Opaque and function.returns:
        return declarations.declared_anew(result, type_hints.read(context, function.scope, function.returns))
    return result


def is_past_limit(context: Context, function: Function) -> bool:
    activation = context.frame.activation
    if activation.depth >= widening.DEEPEST_CALL or function.usage.returns > widening.MOST_RETURNS:
        return True
    if activation.entry.is_program or not _is_long(function.node):
        return False
    return sum(_is_long(each.function) for each in activation.chain() if each.call) >= widening.DEEPEST_LONG_CALL


def _is_long(node: ir.Routine | None) -> bool:
    """An object is always built to its end."""
    return type(node) is ir.Function and node.name != "__init__" and node.done - node.order > 2 * widening.LONG_FUNCTION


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


def note_argument(context: Context, parameter: ir.Parameter, value: Value) -> None:
    if not any(isinstance(each, Tensor | Opaque) or joins.is_none(each) for each in joins.options(value)):
        context.checked.calls.given_no_tensor.add(parameter)


def _as_annotated(context: Context, function: Function, parameter: ir.Parameter, value: Value) -> Value:
    """An unknown value may move in place, but not one that is declared a tensor."""
    if type(value) is not Opaque or not parameter.annotation or not function.usage.calls_any(("to", "cuda")):
        return value
    return declarations.declared_anew(value, type_hints.read(context, function.scope, parameter.annotation))


def _bind(context: Context, function: Function, call: Call, receiver: Value | None) -> Cells:
    """Match arguments to parameters. Runs in the callee's still empty frame, where the defaults belong."""
    cells, stars = Cells(), {each.kind: each.name for each in function.node.signature}
    given = [Argument(receiver, call.site), *call.positional] if receiver is not None else call.positional
    by_position = [each for each in function.node.signature if each.kind == "positional"]
    named = dict(call.keywords)
    for index, parameter in enumerate(function.node.parameters):
        name, positional = parameter.name, index < len(by_position)
        if found := given[index] if positional and index < len(given) else named.pop(name, None):
            note_argument(context, parameter, found.value)
            cells[name] = _as_annotated(context, function, parameter, found.value)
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
    if (trial := context.trial) and trial.attributes is not None:
        is_open = function.usage.calls_any(("getattr", "vars"))
        trial.attributes = None if is_open else trial.attributes | function.usage.attributes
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
    if frame.exits:
        state.undo(frame.mark)
        frame.result = branches.merge(context, frame.exits)
    if not frame.captured:
        state.forget(frame.mark, frame.scope.cells)
    # A function that only raises is a stub or an error path; its caller carries on with nothing known.
    context.frame, context.mode, context.alive = outer, mode, True
    if frame.yields and not frame.on_yield:
        frame.result = containers.collection(context, frame.yields, False)
    return frame.result or Opaque(function.name)


def give_back(context: Context, value: Value) -> None:
    frame = context.frame
    if not context.alive:
        return
    histories.returned(context, value)
    doubts.note_result(context, value)
    pending, frame.cleanups = frame.cleanups, ()
    for clean_up in reversed(pending):
        clean_up()
    frame.cleanups = pending
    if frame.activation.call or frame.activation.role is Role.SETUP or context.trial:  # else nobody continues from here
        if frame.nesting or frame.exits:
            frame.exits.append(branches.leave(context, frame.mark, frame.path, value))
        else:
            frame.result = value
    context.alive = False
