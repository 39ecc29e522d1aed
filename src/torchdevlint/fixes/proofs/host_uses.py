"""Whether `.cpu()` can be put on an operand. On a tensor in a run that worked, it did nothing."""

from __future__ import annotations

import libcst as cst

from torchdevlint.domain.events import HostUse
from torchdevlint.domain.facts import FileFacts
from torchdevlint.flow import Flow, flow_of
from torchdevlint.fixes.proofs.failures import may_be_caught
from torchdevlint.fixes.proofs import tensors
from torchdevlint.semantics import libraries, torch_table
from torchdevlint.semantics.libraries import Behaviour
from torchdevlint.source import syntax

_SHARE_MEMORY = frozenset({"numpy.asarray", "numpy.asanyarray", "numpy.ascontiguousarray"})
# These give a tensor back, or answer False where others raise.
_GIVE_NO_ARRAY = frozenset(
    f"numpy.{name}" for name in "exp log sqrt abs isnan argsort argmax argmin mean std array_equal".split()
)
_VIEWS = frozenset({"reshape", "ravel", "view", "squeeze", "transpose", "T", "flat", "data", "detach"})
_WRITING_METHODS = frozenset({"fill", "sort", "put", "partition", "itemset"})
_WRITING_FUNCTIONS = frozenset({"copyto", "shuffle", "put", "place", "putmask", "fill_diagonal", "at"})


def copying_is_safe(use: HostUse, facts: FileFacts) -> bool:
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
    has_own = any(flow_of(file).functions("numpy") for file in facts.modules)
    has_lookalike = has_own or flow.imported_packages() & libraries.OTHER_AUTOGRAD
    acts_as_tensor = (method or syntax.method_of(node) == "detach") and not has_lookalike
    if not (acts_as_tensor or tensors.tensors_in(flow).sure(node)):
        return False
    array = method or (call if flow.callee(call) in _SHARE_MEMORY else None)
    return array is None or not _is_read_again(flow, node) or not _is_written(flow, array, set())


def _is_read_again(flow: Flow, tensor: cst.CSTNode) -> bool:
    """Whether any other code has the tensor, and so could see a write through the array."""
    root = syntax.root_of(tensor)
    if type(root) is not cst.Name or type(flow.parents[root]) is cst.Call:
        return False
    is_own = bool(flow.values(root)) and all(type(each) is not cst.Name for each in flow.values(root))
    return not is_own or any(flow.start(read) > flow.start(root) for read in flow.other_reads(root))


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
        is_view = type(parent) is cst.Subscript or attribute in _VIEWS
        if isinstance(parent, cst.For | cst.CompFor) or (call and flow.functions(flow.name_of(call))):
            return True  # its rows, or a helper, may be written to
        if is_view and _is_written(flow, flow.method_on(use) or parent, seen):
            return True
    return False
