"""Whether a buffer that `forward` rebinds can get its new value through `.data`, which the first replica shares."""

from __future__ import annotations

import libcst as cst

from torchdevlint.domain.events import ReplicaWrite
from torchdevlint.domain.facts import FileFacts
from torchdevlint.flow import Flow, flow_of
from torchdevlint.flow.tree import descendants
from torchdevlint.fixes.proofs import objects
from torchdevlint.semantics import conventions, guarantees
from torchdevlint.source import syntax

_GIVE_NO_GRAPH = frozenset({"detach", "data", "item", "size", "shape", "numel"})
_GIVE_BUFFERS = ("buffers", "named_buffers", "_buffers", "get_buffer")


def rebinds_buffer(write: ReplicaWrite) -> bool:
    """Its class registers a tensor under this name, and gives it nothing but tensors without a graph."""
    node = write.site.node
    if not write.site.is_checked or type(node) is not cst.Attribute:
        return False
    flow = flow_of(write.site.fragment)
    value = flow.assigned_to(node)
    if value is None or objects.buffer_value(flow, node) is None:
        return False
    stores = (each for each in flow.attributes(write.name) if each in flow.stored)
    if any(syntax.dotted(flow.assigned_to(each)) == "None" for each in stores):
        return False
    is_alone = flow.targets_of(value) == [node] and isinstance(value, cst.BinaryOperation | cst.Call)
    return is_alone and (_is_without_grad(flow, node) or _has_no_graph(flow, value, node))


def _is_without_grad(flow: Flow, node: cst.CSTNode) -> bool:
    blocks = (each for each in flow.ancestors(node) if type(each) is cst.With)
    return any(flow.name_of(each.item) in conventions.NO_GRAD for block in blocks for each in block.items)


def _has_no_graph(flow: Flow, value: cst.CSTNode, buffer: cst.Attribute) -> bool:
    for part in (each for each in descendants(value) if type(each) is cst.Name and not flow.qualified(each)):
        way = [each for each in flow.ancestors(part) if flow.holds(value, flow.start(each))]
        names = {each.attr.value for each in way if type(each) is cst.Attribute}
        if names.isdisjoint(_GIVE_NO_GRAPH) and syntax.dotted(flow.parents[part]) != syntax.dotted(buffer):
            return False
    return True


def writing_through_is_safe(write: ReplicaWrite, facts: FileFacts) -> bool:
    """No reader keeps the old tensor: neither a variable nor autograd, which saves the factors of a product."""
    flow = flow_of(write.site.fragment)
    made = objects.buffer_value(flow, cst.ensure_type(write.site.node, cst.Attribute))
    is_fresh = flow.callee(made) in guarantees.MAKERS - {"torch.as_tensor"}
    if not is_fresh or any(
        file.index.uses(_GIVE_BUFFERS) or "keep_vars" in file.index.keywords for file in facts.modules
    ):
        return False
    for read in (each for each in flow.attributes(write.name) if each not in flow.stored):
        parent = flow.parents[read]
        is_term = type(parent) is cst.BinaryOperation and isinstance(parent.operator, cst.Add | cst.Subtract)
        is_shown = flow.callee(flow.call_of(read)).startswith("builtins.") or isinstance(parent, cst.Comparison)
        is_own = flow.statement(read) is flow.statement(write.site.node)
        if not (is_term or is_shown or is_own or flow.attribute_on(read) in _GIVE_NO_GRAPH | {"tolist", "clone", "t"}):
            return False
    return True
