"""Follow a call into a project function, where that can tell something and the budget allows it."""

from __future__ import annotations

import libcst as cst

from torchdevlint.analysis.core import branches, escapes, joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Function
from torchdevlint.analysis.core.frames import Frame
from torchdevlint.analysis.core.scopes import Scope
from torchdevlint.analysis.interpreter import classes, containers, expressions, statements
from torchdevlint.analysis.interpreter.summaries import Recording
from torchdevlint.domain.sites import Activation, Role, Site
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import NONE, Argument, Call, Cells, Items, Mapping, Opaque, Slot, Value
from torchdevlint.findings import UnreadableSourceError
from torchdevlint.semantics import conventions
from torchdevlint.source import syntax

_DEEPEST_CALL = 12
_MOST_RETURNS = 200  # each exit keeps a copy of all that changed before it


def call(context: Context, function: Function, call: Call, receiver: Value | None = None) -> Value:
    hooks = context.hooks
    try:
        hooks.calling(context, function, call, receiver is not None)
        is_followed = hooks.matters(context, function, call, receiver) and _can_follow(context, function)
    except UnreadableSourceError:
        is_followed = False
    if not is_followed:
        return hooks.passed_over(context, function, call, receiver)
    context.fuel -= 1
    recording = Recording(context, function, call, receiver)
    if (result := recording.recall()) is None:
        result = _follow(context, function, call, receiver)
        recording.remember(result)
    return result


def _can_follow(context: Context, function: Function) -> bool:
    activation = context.frame.activation
    if context.fuel <= 0 or activation.depth >= _DEEPEST_CALL or not function.is_transparent:
        return False
    node = function.node
    return function.index.returns <= _MOST_RETURNS and all(outer.function is not node for outer in activation.chain())


def _follow(context: Context, function: Function, call: Call, receiver: Value | None) -> Value:
    outer = context.frame
    if outer.activation.entry.name == "__init__" or outer.activation.role is Role.SETUP:
        function.runs_in_setup |= receiver is outer.receiver
    frame = context.frame = new_frame(context, function, call.site, receiver)
    frame.scope.cells.update(_bind(context, function, call, receiver))
    if frame.receiver is None and function.owner and call.positional and "staticmethod" not in function.decorators:
        frame.receiver = call.positional[0].value
    context.frame, frame.caller, frame.call = outer, outer, call
    call.result_unused = outer.discarded is call.site.node and "backward" not in function.index.called
    return run(context, frame)


def new_frame(context: Context, function: Function, call: Site | None, receiver: Value | None) -> Frame:
    name = function.owner.name if function.owner and function.name == "__init__" and call is None else function.name
    activation = Activation(
        context.checked, name, context.hooks.role_of(context, function), call, function.index, function.node
    )
    owner = function.owner
    activation.in_layer = bool(owner and classes.lineage(context, owner).is_module) or activation.role is Role.FORWARD
    frame = Frame(Scope(function.fragment.file, function.scope), activation, function.fragment)
    frame.function, frame.receiver = function, receiver
    frame.parameters = tuple(parameter.name.value for parameter in syntax.parameters(function.node))
    if "device" in frame.parameters:
        activation.device_in_scope, activation.receives_device = "device", True
    return frame


def _bind(context: Context, function: Function, call: Call, receiver: Value | None) -> Cells:
    """Match arguments to parameters. Runs in the callee's still empty frame, where the defaults belong."""
    declared, cells = function.node.params, Cells()
    given = [Argument(receiver, call.site), *call.positional] if receiver is not None else call.positional
    by_position = [*declared.posonly_params, *declared.params]
    named = dict(call.keywords)
    for index, parameter in enumerate(syntax.parameters(function.node)):
        name, positional = parameter.name.value, index < len(by_position)
        if found := given[index] if positional and index < len(given) else named.pop(name, None):
            if not any(isinstance(each, Tensor | Opaque) or joins.is_none(each) for each in joins.options(found.value)):
                context.checked.calls.given_no_tensor.add(parameter)
            cells[name] = found.value
        elif parameter.default is None or call.more_keywords or (positional and call.more_positional):
            cells[name] = Opaque(name)
        else:
            cells[name] = expressions.evaluate(context, parameter.default)
    spread = [named.pop(name).value for name in list(named) if name.startswith("*")]
    if isinstance(declared.star_arg, cst.Param):
        rest = [value for value, _ in given[len(by_position) :]]
        unknown = [Opaque()] if call.more_positional else []
        cells[declared.star_arg.name.value] = containers.collection(context, rest + unknown, not unknown, "tuple")
    if declared.star_kwarg:
        extra = Mapping({name: value for name, (value, _) in named.items()}, context.tick())
        if call.more_keywords:
            extra.cells[Slot.OTHER_KEYS] = Items((Opaque(),), False)
        cells[declared.star_kwarg.name.value] = extra
    for value in spread:
        escapes.escape(context, value)
    return cells


def run(context: Context, frame: Frame) -> Value:
    """Run a function's body in its prepared frame, and continue from all of its exits."""
    function, state = frame.function, context.state
    assert function is not None
    outer, mode, context.frame = context.frame, context.mode, frame
    frame.mark, frame.path = len(state.trail), state.path
    if function.decorators & conventions.NO_GRAD:
        context.mode = mode._replace(grad=False)
    if isinstance(function.node, cst.Lambda):
        statements.give_back(context, expressions.evaluate(context, function.node.body))
    else:
        statements.execute(context, function.node.body.body)
        statements.give_back(context, NONE)
    result = frame.result
    if frame.exits:
        state.undo(frame.mark)
        result = branches.merge(context, frame.exits)
    if not frame.captured:
        state.forget(frame.mark, frame.scope.cells)
    # A function that only raises is a stub or an error path; its caller carries on with nothing known.
    context.frame, context.mode, context.alive = outer, mode, True
    if frame.yields:
        return containers.collection(context, frame.yields, False)
    return Opaque(function.name) if result is None else result
