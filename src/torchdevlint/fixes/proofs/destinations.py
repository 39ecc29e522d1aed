"""What to call the device of a meeting's other operand, in a safe fix."""

from __future__ import annotations

from collections.abc import Iterator

import libcst as cst

from torchdevlint.domain.devices import Cause, Kind, identity_of
from torchdevlint.domain.events import Meeting
from torchdevlint.domain.sites import Site
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import Opaque
from torchdevlint.flow import Flow, flow_of, once_per_file
from torchdevlint.fixes.proofs.failures import is_handed_around
from torchdevlint.fixes.proofs.graph_uses import bound_arguments
from torchdevlint.flow.tree import descendants
from torchdevlint.fixes.proofs import devices, flags, objects, tensors
from torchdevlint.fixes.proofs.tensors import Sure
from torchdevlint.semantics import conventions, guarantees
from torchdevlint.source import syntax


def name_at(meeting: Meeting, place: Site) -> str | None:
    """Source code for the device. It is empty where the author writes a bare `.cuda()`.

    The author's own name comes first, unless only an unseen model's input says where the other operand is.
    """
    flow = flow_of(place.fragment)
    spelled = spelled_at(meeting, place)
    if spelled and not (type(meeting.other.value) is Opaque and meeting.other.is_expression):
        return spelled
    is_packed = any(
        tensors.may_be_packed(flow, each) for each in descendants(meeting.site.node) if each in flow.parents
    )
    carriers = () if is_packed or _has_unsteady_tensors(flow) else _carriers(flow, meeting, place)
    return next((f"{name}.device" for name in carriers), spelled if spelled is not None else chosen_at(meeting, place))


def chosen_at(meeting: Meeting, place: Site) -> str | None:
    """For a place where no variable need be on that device yet."""
    spelled = spelled_at(meeting, place)
    if spelled is not None or meeting.stray.device.kind is not Kind.HOST:
        return spelled
    return _handed_down(meeting, place) or flags.choice_at(meeting, place)


def _handed_down(meeting: Meeting, place: Site) -> str | None:
    """`args.device`, where a function on the way to the meeting says so, and gets `args` from here."""
    flow = flow_of(place.fragment)
    for site in _spellings(meeting, place):
        root, call = syntax.root_of(site.node), site.activation.call
        parameter = flow.parameter(root) if type(root) is cst.Name and root is not site.node else None
        if not (parameter and call and call.activation is place.activation and type(call.node) is cst.Call):
            continue
        function, path = flow.function(site.node), str(syntax.dotted(site.node)).partition(".")[2]
        given = dict(bound_arguments(flow, function, call.node) if function and path else ()).get(parameter)
        stores = (each for each in flow.attributes(syntax.last_name(site.node)) if each in flow.stored)
        if given and all(flow.function(each) is flow.function(place.node) for each in stores):
            if (whole := devices.copy_of(call.at(given), place)) and devices.is_device(flow, site.node):
                return f"{whole}.{path}" if devices.is_available(f"{whole}.{path}", place) else None
    return None


def _spellings(meeting: Meeting, place: Site) -> list[Site]:
    return list(place.activation.checked.calls.spellings.get(identity_of(meeting.wanted), {}).values())


def spelled_at(meeting: Meeting, place: Site) -> str | None:
    """What the file itself writes to put something on that device."""
    flow = flow_of(place.fragment)
    if meeting.stray.device.kind is not Kind.HOST:
        return None
    spellings = _spellings(meeting, place)
    own = [each for each in spellings if each.activation.function is place.activation.function]
    # A function that names no device itself may get its operands from anywhere.
    function = flow.function(place.node)
    runs_any_time = place.activation.call is not None or (function is not None and is_handed_around(flow, function))
    runs_any_time &= meeting.built is None
    others = (each for each in spellings if not runs_any_time or type(each.node) is not cst.Name)
    for site in (*own, *others):
        if syntax.dotted(site.node) and (code := devices.copy_of(site, place)) and devices.is_device(flow, site.node):
            return code
    for site in (each for each in own if flow.leads_to(place.node, each.node)):
        if type(site.node) is cst.SimpleString:
            return site.code
        if syntax.method_of(site.node) == "cuda":
            return ""
    return None


def _carriers(flow: Flow, meeting: Meeting, place: Site) -> Iterator[str]:
    """Variables that hold a tensor on the other operand's device."""
    node, other, is_on_host = meeting.site.node, meeting.other, meeting.stray.device.kind is Kind.HOST
    if place.activation is not meeting.site.activation or any(type(p) is cst.NamedExpr for p in descendants(node)):
        return
    if not is_on_host and (type(node) is cst.Subscript or not other.is_expression):
        return  # a tensor on a GPU takes indices from the CPU
    is_product = isinstance(getattr(node, "operator", None), cst.MatrixMultiply | cst.MatrixMultiplyAssign)
    known = tensors.tensors_in(flow, in_arithmetic=not is_product)  # sparse matrices of any library have `@`
    operand = other.site.node
    if other.lenient and known.sure(operand) is not Sure.BATCH and not _is_surely_on_host(flow, meeting):
        return
    if not is_on_host and any(map(flow.attributes, guarantees.RESHAPE_IN_PLACE)):
        return
    is_there = flow.holds(node, flow.start(place.node))
    if type(operand) is cst.Name and place.node is flow.statement(node):
        is_there = devices.can_read(flow, operand, place.node) and flow.runs_with(place.node, node)
    if other.is_expression and is_there and _is_tensor(flow, known, meeting):
        yield from filter(None, [syntax.dotted(operand)])
    beside = {*meeting.beside, *(meeting.beside_origin or ()), syntax.dotted(operand)}
    parts = known.on_same_device(operand) if other.is_expression else ()
    for name in (part for part in parts if type(part) is cst.Name and part.value in beside):
        if devices.can_read(flow, name, place.node) and known.is_sure_at(name, place.node):
            yield name.value
    # A layer's result is beside its input, unless a file that is not in view hooks into it.
    if is_on_host and (not other.is_expression or objects.is_built_here(flow, node)):
        for variable in meeting.beside:
            reads = (read for each in flow.definitions_at(variable, node) for read in flow.reads(variable, each))
            if any(devices.can_read(flow, read, place.node) and known.is_sure_at(read, place.node) for read in reads):
                yield variable
    # Classifiers and other projections are often swapped for layers without a weight. Tables of embeddings are not.
    if is_on_host and not other.is_expression and syntax.dotted(operand) and not _may_swap_layers(flow):
        is_table = {flow.callee(each) for each in objects.constructors(flow, operand)} == {"torch.nn.Embedding"}
        yield from [f"{syntax.dotted(operand)}.weight"] if is_table and is_there else ()


def _may_swap_layers(flow: Flow) -> bool:
    return objects.has_hooks(flow) or any(map(flow.attributes, ("named_children", "named_modules", "set_submodule")))


def _is_tensor(flow: Flow, known: tensors.Tensors, meeting: Meeting) -> bool:
    """Any class may define an operator, but torch's functions and layers take and give tensors."""
    other, node = meeting.other, meeting.other.site.node
    if known.sure(node):
        return True
    if type(call := meeting.site.node) is cst.Call:
        # A recurrent layer also takes a packed sequence, and a later argument is often optional.
        is_operator = (
            flow.callee(call) or conventions.names_loss(meeting.site.name) or known.sure(syntax.receiver_of(call))
        )
        is_first = syntax.positional(call)[:1] == [node] and not (other.lenient and flow.callee(call))  # `mul(2, x)`
        is_required = node is syntax.receiver_of(call) or is_first
        is_tensor = (
            other.certain
            and not meeting.is_callee_unseen
            and not tensors.may_be_plain(flow, node, from_outside=not is_required)
        )
        return bool(is_operator) and is_tensor
    values = flow.values(node) if type(node) is cst.Name else []
    is_result = bool(values) and all(type(each) is cst.Call for each in values)
    return is_result and type(other.value) is Tensor and other.value.always and not tensors.may_be_plain(flow, node)


def _is_surely_on_host(flow: Flow, meeting: Meeting) -> bool:
    """An attribute may have been made on a GPU, under a default device, and then takes a scalar from the CPU."""
    device = meeting.stray.device
    items = (each.item for block in flow.try_and_with_blocks() if type(block) is cst.With for each in block.items)
    if any(flow.callee(each) == "torch.device" for each in items):
        return False  # so may anything else in this file
    return device.kind is Kind.HOST and device.origin is not None and device.origin.cause is not Cause.ATTRIBUTE


@once_per_file
def _has_unsteady_tensors(flow: Flow) -> bool:
    """Whether a tensor in this file may change its rank or device in place, or be a stand-in of `torch.fx`."""
    stores = (flow.assigned_to(each) for each in flow.attributes("data") if each in flow.stored)
    is_swapped = any(syntax.method_of(each) in guarantees.MOVES for each in stores)
    is_symbolic = flow.attributes("fx") or any(name.startswith("torch.fx") for name in flow.imports())
    return bool(is_swapped or is_symbolic)
