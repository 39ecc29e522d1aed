"""Find the variables that are on a wanted device, for messages and fixes."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping

import libcst as cst

from torchdevlint.analysis.core import joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.state import leads_to
from torchdevlint.domain.devices import Device, Kind, leaves
from torchdevlint.domain.events import Meeting
from torchdevlint.domain.sites import Role
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import Opaque


def describe(context: Context, meeting: Meeting) -> None:
    other, frame = meeting.other, context.frame
    names = [*_names_in(other.site.node), *frame.parameters]
    meeting.beside = tensors_on(other.device, frame.scope.cells, names)
    origin = meeting.stray.device.origin
    if origin is None or (moment := origin.moment) is None or origin.site.activation is not frame.activation:
        return
    if (moment.loop is context.loop or frame.activation.role is Role.FORWARD) and leads_to(
        context.state.path, moment.path
    ):
        meeting.beside_origin = tensors_on(other.device, moment.variables, names)


def tensors_on(device: Device, variables: Mapping[Hashable, object], names: Iterable[str]) -> tuple[str, ...]:
    """Those of these variables that are on this device, if they are tensors."""
    held = ((name, variables.get(name)) for name in dict.fromkeys(names))
    return tuple(
        name for name, value in held if isinstance(value, Tensor | Opaque) and _is_on(joins.device_of(value), device)
    )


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
