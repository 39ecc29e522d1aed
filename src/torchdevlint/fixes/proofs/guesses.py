"""Unsafe ways to bring a stray tensor to the operand that it meets."""

from __future__ import annotations

import libcst as cst

from torchdevlint.domain.devices import Cause, Kind
from torchdevlint.domain.events import Meeting, Operand
from torchdevlint.domain.placements import Placement, Spot
from torchdevlint.domain.sites import Site
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import Instance
from torchdevlint.flow import Flow, flow_of
from torchdevlint.flow.tree import descendants
from torchdevlint.fixes.proofs import devices, objects, tensors
from torchdevlint.semantics import guarantees
from torchdevlint.source import syntax


def likely(meeting: Meeting) -> list[Placement]:
    """An unsafe placement: where the stray tensor is made, if that can be done, or else where it is used."""
    origin = _editable_origin(meeting)
    if origin and (device := _likely_device(meeting, origin, meeting.beside_origin or ())):
        return [_at_origin(origin, device)]
    return likely_at_use(meeting)


def likely_at_use(meeting: Meeting) -> list[Placement]:
    stray = meeting.stray
    if not stray.is_expression or stray.written or meeting.traced or not meeting.site.is_checked:
        return []
    is_spread = getattr(flow_of(stray.site.fragment).parents[stray.site.node], "star", "")
    if is_spread and type(stray.value) is not Instance:
        return []  # a plain dictionary or list has no `.to()`
    if not is_movable(stray):
        return []
    device = _likely_device(meeting, meeting.site, meeting.beside)
    return [Placement(stray.site, device, Spot.USE)] if device else []


def is_movable(operand: Operand) -> bool:
    """No path in view gives a number, a list or None here, which have no `.to()` or `.cpu()`."""
    is_optional = type(operand.value) is Tensor and not operand.value.always
    return not is_optional and not tensors.may_be_plain(
        flow_of(operand.site.fragment), operand.site.node, from_outside=False
    )


def likely_tensor_at_origin(meeting: Meeting) -> str | None:
    origin = _editable_origin(meeting)
    return _likely_tensor(meeting, origin, meeting.beside_origin or ()) if origin else None


def _editable_origin(meeting: Meeting) -> Site | None:
    """The factory that could take `device=`, or the bare `.cuda()` that could be a `.to()`."""
    origin = meeting.stray.device.origin
    if origin is None or meeting.beside_origin is None or origin.used_on_host or not origin.site.is_checked:
        return None
    node = origin.site.node
    if origin.cause is Cause.FACTORY:
        return origin.site if devices.takes_any_device(node) else None
    return origin.site if type(node) is cst.Call and syntax.method_of(node) == "cuda" and not node.args else None


def _at_origin(origin: Site, device: str) -> Placement:
    return Placement(origin, device, Spot.MOVE if syntax.method_of(origin.node) == "cuda" else Spot.FACTORY)


def _likely_device(meeting: Meeting, place: Site, beside: tuple[str, ...]) -> str | None:
    other = meeting.other
    if tensor := _likely_tensor(meeting, place, beside):
        return f"{tensor}.device"
    if other.device.origin and other.device.kind is not Kind.FOLLOWS:
        if code := devices.copy_of(other.device.origin.site, place):
            return code
    flow, node = flow_of(place.fragment), other.site.node
    if other.is_expression or not _is_readable_path(flow, node, place.node):
        return None
    made = {flow.callee(call) for call in objects.constructors(flow, node)}
    return f"{other.site.code}.weight.device" if made and made <= guarantees.PROJECTIONS else None


def _likely_tensor(meeting: Meeting, place: Site, beside: tuple[str, ...]) -> str | None:
    """The other operand itself, or a variable on its device that is used as a tensor."""
    flow, other = flow_of(place.fragment), meeting.other
    node = other.site.node
    if tensors.may_be_packed(flow, node):
        return None
    is_path = other.is_expression and _is_readable_path(flow, node, place.node)
    if is_path and type(node) is cst.Name:
        given = (binding.holder for binding in flow.definitions(node))
        is_path = place.activation.checked.calls.given_no_tensor.isdisjoint(given)
    if is_path and syntax.dotted(node):
        return syntax.dotted(node)
    name = next((name for name in beside if devices.looks_like_tensor(name, place)), None)
    return name or (other.site.code if is_path and other.site.code.isprintable() else None)


def _is_readable_path(flow: Flow, node: cst.CSTNode, place: cst.CSTNode) -> bool:
    if not syntax.is_path(node):
        return False
    names = [part for part in descendants(node) if type(part) is cst.Name]
    if flow.holds(place, flow.start(node)):
        return True
    # Before the meeting, an attribute or item may not be there yet.
    changed = (each for each in flow.attributes(syntax.last_name(node)) if each in flow.stored)
    is_set_later = type(node) is cst.Attribute and any(flow.function(each) is flow.function(node) for each in changed)
    is_steady = type(node) is not cst.Subscript and not is_set_later
    return is_steady and all(devices.can_read(flow, name, place) for name in names)
