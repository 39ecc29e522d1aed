"""Whether the stray operand of a meeting is a tensor for every caller, and so has a `to`."""

from itertools import takewhile

from torchdevlint import ir
from torchdevlint.domain.devices import Cause, Kind
from torchdevlint.domain.events import Meeting
from torchdevlint.domain.sites import Site
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import Argument, Opaque
from torchdevlint.fixes.proofs import (
    candidates,
    lookups,
    tensors,
    users,
)
from torchdevlint.semantics import guarantees

_MOST_READS = 40


def is_tensor(meeting: Meeting, use: Argument) -> bool:
    stray, value = meeting.stray, use.value
    known, node = tensors.tensors_in(use.site.project, in_arithmetic=True), use.site.node
    later = ir.other_reads(node)[:_MOST_READS] if type(node) is ir.Name else []
    if known.sure(node) or tensors.is_required_operand(node):
        return True
    if any(ir.runs_with(node, read) and ir.is_unchanged(read, node) and known.sure(read) for read in later):
        return True
    origin = stray.device.origin
    if origin is None or origin.cause is Cause.ATTRIBUTE:
        return False  # a subclass may put anything there
    if stray.lenient and origin.cause is not Cause.LOADER and _may_be_made_otherwise(origin.site, use.site):
        return False  # a number would do here
    is_input = lookups.position_of(stray.site.node, meeting.site.node) == 0 and not meeting.other.is_expression
    if origin.cause is Cause.LOADER and _may_be_other_part(meeting, use):
        return False
    if origin.cause is Cause.LOADER and any(
        map(lookups.is_sequence, candidates.of(use.site.project, origin.site.node))
    ):
        return False  # a plain list may stand in for the loader
    is_optional = type(value) is Tensor and not value.always
    if is_optional or tensors.may_be_plain(node, from_outside=not (is_input and value is stray.value)):
        return False
    if value is stray.value and stray.certain and not meeting.is_callee_unseen:
        return True
    if users.has_other_users(use.site, origin.site):
        return False
    if type(value) is Opaque:  # the default collation makes a tensor of whatever is used as an array
        return origin.cause is Cause.LOADER and value.known_tensor(as_operand=not origin.is_presumed)
    is_own = use.site.activation in origin.site.activation.chain()  # and no caller's
    return type(value) is Tensor and is_own and value.device.kind is Kind.HOST


def _may_be_made_otherwise(made: Site, use: Site) -> bool:
    """It stems from another file or a field, or from a call that may run another function."""
    if made.activation is use.activation:
        return False
    calls = (each.node for each in made.chain() if type(each.node) is ir.Call and each is not made)
    is_far = made.file is not use.file or ir.Attribute in map(type, (use.node, *lookups.held(use.node)))
    return is_far or any(use.project.remembered(candidates.are_several, each) for each in calls)


def _may_be_other_part(meeting: Meeting, use: Argument) -> bool:
    """A batch may hold a list of tensors and, without the default collation, a plain number."""
    if type(meeting.site.node) is ir.Compare and type(use.value) is Opaque and not use.value.known_tensor():
        return True  # a tuple of texts can be compared too
    inside = takewhile(lambda each: each is not use.site.activation, meeting.site.activation.chain())
    calls = lookups.calls_in(*filter(None, (each.function for each in inside)))
    if any(
        ir.callee(call) in guarantees.CONCATENATIONS and any(map(ir.parameter, call.positional[:1])) for call in calls
    ):
        return True
    options = (each for file in lookups.near(use.site, "collate_fn", "batch_size") for each in file.all(ir.Argument))
    return type(meeting.site.node) is not ir.Call and any(
        each.keyword == "collate_fn" or (each.keyword == "batch_size" and ir.is_const(each.value, None))
        for each in options
    )
