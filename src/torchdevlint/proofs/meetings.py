"""How to bring a stray tensor to the operand that it meets.

In a run that worked, the two were on one device, so placing the stray tensor there changes nothing. That needs:

- an operator that allows no mix: the meeting is one of torch's own, its failure is not caught, and the other operand
  has a dimension or the operator takes no 0-dim CPU tensor;
- a variable that surely holds a tensor on the other operand's device;
- for `device=` at the factory: that variable is a tensor there already, and the meeting always follows, with no unseen
  code in between.
"""

from __future__ import annotations

from collections.abc import Iterator

import libcst as cst

from torchdevlint.domain.devices import Cause, Kind
from torchdevlint.domain.events import Meeting
from torchdevlint.domain.placements import Placement, Spot
from torchdevlint.domain.sites import Site
from torchdevlint.domain.values import Instance
from torchdevlint.flow import Flow, flow_of, once_per_file
from torchdevlint.flow.failures import may_be_caught, runs_unseen_code
from torchdevlint.flow.tree import descendants
from torchdevlint.proofs import devices, objects, tensors
from torchdevlint.proofs.tensors import Sure, Tensors
from torchdevlint.semantics import guarantees, operators
from torchdevlint.source import syntax


def proved(meeting: Meeting) -> list[Placement]:
    """Safe placements that cure every meeting that this one's finding stands for. Empty if there are none."""
    if not all(kin.site.is_checked and not kin.traced for kin in meeting.kin):
        return []
    return _cure_kin(flow_of(meeting.site.fragment), meeting.kin[0])


@once_per_file
def _cure_kin(flow: Flow, meeting: Meeting) -> list[Placement]:
    by_origin: dict[object, list[Meeting]] = {}
    for kin in meeting.kin:
        flow.add(kin.site.fragment)
        by_origin.setdefault(kin.stray.device.origin and kin.stray.device.origin.site.node, []).append(kin)
    cures = [_cure(meetings) for meetings in by_origin.values()]
    return list({each.site.node: each for cure in cures for each in cure}.values()) if all(cures) else []


def _cure(meetings: list[Meeting]) -> list[Placement]:
    """For the meetings of one stray tensor."""
    if placement := next(filter(None, map(_proved_at_origin, meetings)), None):
        return [placement]
    at_uses = [_proved_at_use(meeting) for meeting in meetings]
    return list(filter(None, at_uses)) if all(at_uses) else []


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
    device = _likely_device(meeting, meeting.site, meeting.beside)
    return [Placement(stray.site, device, Spot.USE)] if device else []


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


def _proved_at_origin(meeting: Meeting) -> Placement | None:
    origin, flow = _editable_origin(meeting), flow_of(meeting.site.fragment)
    if origin is None or not flow.runs_with(origin.node, meeting.site.node):
        return None
    known = tensors.tensors_in(flow, in_arithmetic=True)
    trail = list(known.on_same_device(meeting.stray.site.node))
    if origin.node not in trail or runs_unseen_code(flow, origin.node, meeting.site.node):
        return None
    places = [*trail, *(kin.site.node for kin in meeting.kin)]
    if any(_is_used_elsewhere(flow, name, places) for name in trail if type(name) is cst.Name):
        return None
    # A 0-dim tensor may have been on the CPU in a run that worked, and may be needed there afterwards.
    if meeting.stray.lenient and known.sure(meeting.stray.site.node) is not Sure.BATCH:
        return None
    for name in _carriers(flow, meeting):
        if _can_read(flow, name, origin.node) and known.is_sure_at(name, origin.node):
            return _at_origin(origin, f"{name.value}.device")
    return None


def _is_used_elsewhere(flow: Flow, name: cst.Name, places: list[cst.CSTNode]) -> bool:
    """Any other use may need the tensor on the CPU."""
    reads = (read for read in flow.other_reads(name) if flow.attribute_on(read) not in ("shape", "size", "dtype"))
    return not all(any(flow.holds(place, flow.start(read)) for place in places) for read in reads)


def _proved_at_use(meeting: Meeting) -> Placement | None:
    stray = meeting.stray
    if not stray.is_expression or stray.written:
        return None
    flow = flow_of(meeting.site.fragment)
    name = next((name for name in _carriers(flow, meeting) if _can_read(flow, name, stray.site.node)), None)
    if name is None:
        return None
    if tensors.tensors_in(flow, in_arithmetic=True).sure(stray.site.node) or _is_required_operand(
        flow, stray.site.node
    ):
        return Placement(stray.site, f"{name.value}.device", Spot.USE)
    return None


def _is_required_operand(flow: Flow, node: cst.CSTNode) -> bool:
    call = flow.call_of(node)
    if call is None:
        return False
    given = syntax.positional(call)
    is_mask = syntax.method_of(call) in ("masked_fill", "masked_fill_") and node in given[:1]
    return is_mask or (flow.callee(call) in guarantees.TAKE_TWO_BATCHES and node in given[:2])


def _can_read(flow: Flow, name: cst.Name, place: cst.CSTNode) -> bool:
    return flow.is_unchanged(name, place) and flow.is_bound(name.value, place)


def _carriers(flow: Flow, meeting: Meeting) -> Iterator[cst.Name]:
    """Variables whose device the stray tensor had in every run that worked."""
    node, other = meeting.site.node, meeting.other
    is_product = isinstance(getattr(node, "operator", None), cst.MatrixMultiply | cst.MatrixMultiplyAssign)
    known = tensors.tensors_in(flow, in_arithmetic=not is_product)  # sparse matrices of any library have `@`
    if not other.is_expression or may_be_caught(flow, node) or not _is_operator(flow, known, node):
        return
    if any(type(part) is cst.NamedExpr for part in descendants(node)) or _has_unsteady_tensors(flow):
        return
    if other.site.node is not node and known.sure(other.site.node) >= (Sure.BATCH if other.lenient else Sure.TENSOR):
        # A part that is itself left on the CPU would do no harm, and no good.
        helpful = {*meeting.beside, *(meeting.beside_origin or ()), syntax.dotted(other.site.node)}
        parts = known.on_same_device(other.site.node)
        yield from (part for part in parts if type(part) is cst.Name and part.value in helpful)


@once_per_file
def _has_unsteady_tensors(flow: Flow) -> bool:
    """Whether a tensor in this file may change its rank or device in place, or be a stand-in of `torch.fx`."""
    is_swapped = any(
        each in flow.stored and type(flow.parents[each]) is not cst.AugAssign for each in flow.attributes("data")
    )
    is_symbolic = flow.attributes("fx") or any(name.startswith("torch.fx") for name in flow.imports())
    return bool(is_swapped or is_symbolic or any(map(flow.attributes, guarantees.RESHAPE_IN_PLACE)))


def _is_operator(flow: Flow, known: Tensors, node: cst.CSTNode) -> bool:
    """Indexing is none: a tensor on a GPU takes indices from the CPU."""
    if type(node) is not cst.Call:
        return isinstance(node, cst.BinaryOperation | cst.AugAssign | cst.Comparison)
    if syntax.keywords(node).keys() & {"*", "**"}:
        return False
    if function := flow.callee(node):
        return function.startswith("torch.") and operators.signature(function) is not None
    if syntax.method_of(node) and known.sure(syntax.receiver_of(node)):
        return operators.signature(f"Tensor.{syntax.method_of(node)}") is not None
    kinds = objects.layer_kinds(flow, node.func)
    return bool(kinds) and all(kind in guarantees.RECURRENT_LAYERS or guarantees.is_loss_layer(kind) for kind in kinds)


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
    return is_steady and all(_can_read(flow, name, place) for name in names)
