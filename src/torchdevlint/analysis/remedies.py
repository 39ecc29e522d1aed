"""Find source code that names the right device, for messages and fixes."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping

import libcst as cst

from torchdevlint.analysis import joins, syntax
from torchdevlint.analysis.context import Context
from torchdevlint.analysis.state import leads_to
from torchdevlint.domain.devices import Cause, Device, Kind, leaves
from torchdevlint.domain.events import Meeting, Operand
from torchdevlint.domain.sites import Role
from torchdevlint.domain.values import Instance, Opaque, Tensor, Value


def describe(context: Context, meeting: Meeting, *, varies: bool) -> None:
    other, frame = meeting.other, context.frame
    here = frame.scope.cells
    used = [*_names_in(other.site.node), *frame.parameters]
    name = syntax.dotted(other.site.node) if other.is_expression and _is_tensor(other.value, True) else None
    meeting.like_here = name or tensor_on(other.device, here, used)
    meeting.device_here = _device_code(context, other, meeting.like_here)
    # Anything but the operand itself may be on another device for another caller, or on another path.
    is_general = frame.activation.call is None and (other.device.kind is Kind.FOLLOWS or not varies)
    meeting.device_is_certain = name is not None or is_general
    origin = meeting.stray.device.origin
    if origin is None or origin.moment is None:
        return
    moment = origin.moment
    if origin.cause is not Cause.FACTORY and meeting.stray.device.kind is Kind.HOST:
        return
    # The meeting must follow on every path, or placing the tensor elsewhere could change a run that worked.
    if (
        origin.site.activation is frame.activation
        and (moment.loop is context.loop or frame.activation.role is Role.FORWARD)
        and leads_to(context.state.path, moment.path)
    ):
        unchanged = [
            variable for variable in used if variable in here and moment.variables.get(variable) is here[variable]
        ]
        if name in unchanged:
            meeting.follows_at_origin = name
        else:
            meeting.follows_at_origin = tensor_on(other.device, moment.variables, [*unchanged, *frame.parameters])
        meeting.origin_is_certain = meeting.follows_at_origin == name is not None or is_general
        if meeting.follows_at_origin:
            meeting.device_at_origin = f"{meeting.follows_at_origin}.device"
        elif (code := meeting.device_here) and _was_available(code, context, moment.variables):
            meeting.device_at_origin = code


def _was_available(code: str, context: Context, variables: Mapping[Hashable, object]) -> bool:
    root = code.partition(".")[0]
    held = context.frame.scope.cells.get(root)
    if isinstance(held, Instance):
        return code.count(".") == 1 or not _rebinds(context, code)
    return root.isidentifier() and variables.get(root) is held


def _rebinds(context: Context, code: str) -> bool:
    function = context.frame.function
    return function is None or code.split(".")[1] in function.changed_attributes


def _device_code(context: Context, other: Operand, tensor: str | None) -> str | None:
    if tensor:
        return f"{tensor}.device"
    named = other.device.origin.site if other.device.origin and other.device.kind is not Kind.FOLLOWS else None
    if named is None:
        return None
    activation = context.frame.activation
    if isinstance(named.node, cst.SimpleString):
        return named.node.value
    code = syntax.dotted(named.node)
    if code is None or named.fragment.file is not context.frame.fragment.file:
        return None
    root = code.partition(".")[0]
    is_global = named.activation.role is Role.SCRIPT and root not in context.frame.scope.cells
    shares_self = root == "self" and context.frame.parameters[:1] == ("self",) and named.activation.name != ""
    return code if named.activation is activation or is_global or shares_self else None


def tensor_on(device: Device, variables: Mapping[Hashable, object], names: Iterable[str]) -> str | None:
    """One of these variables that holds a tensor on this device."""
    for name in names:
        value = variables.get(name)
        if isinstance(value, Tensor | Opaque) and _is_tensor(value, False) and _is_on(joins.device_of(value), device):
            return name
    return None


def _is_tensor(value: Value, is_operand: bool) -> bool:
    return type(value) is Tensor or (type(value) is Opaque and (is_operand or value.known_tensor(as_operand=True)))


def _is_on(held: Device, wanted: Device) -> bool:
    if wanted.kind is not Kind.FOLLOWS or wanted.anchor is None:
        return wanted in leaves(held)
    if held.kind is not Kind.FOLLOWS or held.anchor is None:
        return False
    is_beside_module = held.anchor.feeds_layer or (held.anchor.is_main_input and not held.anchor.moved)
    return held.anchor is wanted.anchor or (wanted.anchor.is_module and is_beside_module)


def _names_in(node: cst.CSTNode) -> Iterator[str]:
    """The variables that an expression surely reads."""
    if isinstance(node, cst.Name):
        yield node.value
    elif isinstance(node, cst.Attribute | cst.Subscript):
        yield from _names_in(node.value)
    elif isinstance(node, cst.BinaryOperation):
        yield from _names_in(node.left)
        yield from _names_in(node.right)
    elif isinstance(node, cst.Call):
        yield from _names_in(node.func)
        for part in node.args:
            yield from _names_in(part.value)
