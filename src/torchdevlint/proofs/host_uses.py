"""Whether `.cpu()` can be put on an operand. On a tensor in a run that worked, it did nothing."""

from __future__ import annotations

import libcst as cst

from torchdevlint.domain.events import HostUse
from torchdevlint.flow import Flow, flow_of
from torchdevlint.flow.failures import may_be_caught
from torchdevlint.proofs import tensors
from torchdevlint.semantics import libraries, torch_table
from torchdevlint.semantics.libraries import Behaviour
from torchdevlint.source import syntax

_SHARE_MEMORY = frozenset({"numpy.asarray", "numpy.asanyarray", "numpy.ascontiguousarray"})
# These give a tensor back, or answer False where others raise.
_GIVE_NO_ARRAY = frozenset(
    f"numpy.{name}" for name in "exp log sqrt abs isnan argsort argmax argmin mean std array_equal".split()
)
_HOLDERS = (cst.Return, cst.Yield, cst.Element, cst.DictElement, cst.Assign)
_VIEWS = frozenset({"reshape", "ravel", "view", "squeeze", "transpose", "T", "flat"})
_WRITING_METHODS = frozenset({"fill", "sort", "put", "partition", "itemset"})
_WRITING_FUNCTIONS = frozenset({"copyto", "shuffle", "put", "place", "putmask", "fill_diagonal", "at"})


def copying_is_safe(use: HostUse) -> bool:
    """The operand is a tensor for every caller, and the code does not count on an array that shares its memory.

    Where the consumer gives a tensor back, the copy would leave that on the CPU.
    """
    site = use.operand.site
    if not site.is_checked:
        return False
    flow, node = flow_of(site.fragment), site.node
    method, call = flow.method_on(node), flow.call_of(node)
    if may_be_caught(flow, node) or isinstance(flow.parents[node], cst.BinaryOperation | cst.AugAssign):
        return False
    if syntax.method_of(method) == "pin_memory" or _may_give_more_than_a_copy(flow.callee(call)):
        return False
    if not tensors.tensors_in(flow).sure(node):
        return False
    array = method or (call if flow.callee(call) in _SHARE_MEMORY else None)
    return array is None or not (_is_written(flow, array, set()) or _outlives_a_write(flow, array, node))


def _may_give_more_than_a_copy(consumer: str) -> bool:
    """A tensor, or a view of its argument. Of NumPy's many functions, only the common ones are known not to."""
    is_rare = consumer in torch_table.NUMPY_READS and libraries.behaviour(consumer) is not Behaviour.HOST_ONLY
    return is_rare or consumer in _GIVE_NO_ARRAY or consumer.startswith("pandas.")


def _is_written(flow: Flow, array: cst.CSTNode, seen: set[cst.CSTNode]) -> bool:
    for use in flow.uses(array):
        if use in seen:
            continue
        seen.add(use)
        parent, call, attribute = flow.parents[use], flow.call_of(use), flow.attribute_on(use)
        if use in flow.stored or parent in flow.stored or attribute in _WRITING_METHODS:
            return True
        if call and (flow.name_of(call) in _WRITING_FUNCTIONS or syntax.keywords(call).get("out") is use):
            return True
        is_handed_on = _is_given_for_effect(flow, use) or isinstance(parent, cst.For | cst.CompFor)
        is_view = type(parent) is cst.Subscript or attribute in _VIEWS
        if is_handed_on or (is_view and _is_written(flow, flow.method_on(use) or parent, seen)):
            return True
    return False


def _is_given_for_effect(flow: Flow, node: cst.CSTNode) -> bool:
    """A call whose result is dropped may write to its arguments."""
    call = flow.call_of(node)
    only_shows = flow.callee(call).startswith(("builtins.print", "matplotlib.", "numpy.save"))
    return call is not None and type(flow.parents[call]) is cst.Expr and not only_shows


def _makes_alias(flow: Flow, tensor: cst.CSTNode) -> bool:
    parent = flow.parents[tensor]
    if type(parent) is cst.Subscript or flow.attribute_on(tensor) in _VIEWS | {"data", "detach"}:
        return _makes_alias(flow, flow.method_on(tensor) or parent)
    return bool(flow.targets_of(tensor))


def _outlives_a_write(flow: Flow, array: cst.Call, tensor: cst.CSTNode) -> bool:
    """An array that is kept shows later changes of the tensor, and a copy does not."""
    root = syntax.root_of(tensor)
    is_handed_on = any(isinstance(flow.parents[use], _HOLDERS) for use in flow.uses(array))
    if type(root) is not cst.Name or not (is_handed_on or flow.targets_of(array)):
        return False
    if is_handed_on and any(each.value is None or each.scope is flow.module for each in flow.definitions(root)):
        return True  # someone else has both the tensor and the array
    if any(_makes_alias(flow, read) or isinstance(flow.parents[read], _HOLDERS) for read in flow.other_reads(root)):
        return True
    later = (read for read in flow.other_reads(root) if flow.start(read) > flow.start(root))
    return any(
        read in flow.stored
        or flow.parents[read] in flow.stored
        or flow.attribute_on(read).endswith("_")
        or _is_given_for_effect(flow, read)
        for read in later
        if not flow.class_of_self(read)
    )
