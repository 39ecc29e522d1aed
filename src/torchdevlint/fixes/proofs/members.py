"""Whether a module's plain attribute can become a registered one without an error."""

from __future__ import annotations

import libcst as cst

from torchdevlint.domain.sites import Site
from torchdevlint.flow import flow_of
from torchdevlint.fixes.proofs import objects, tensors
from torchdevlint.semantics import layers
from torchdevlint.source import syntax


def is_assigned_once(attribute: Site) -> bool:
    """No other method of its class replaces it, and nor does an earlier statement."""
    node = attribute.node
    if type(node) is not cst.Attribute or not attribute.is_checked:
        return False
    flow = flow_of(attribute.fragment)
    stores = objects.stores_by_class(flow, node.attr.value)
    own = stores.get(flow.class_of_self(node.value), [])
    if any(flow.function(each) is not flow.function(node) for each in own):
        return False
    return not any(each is not node and flow.runs_with(each, node) for each in (*own, *stores.get(None, ())))


def can_be_buffer(attribute: Site) -> bool:
    """A module refuses anything but a tensor or None in a buffer's place, and a captured one saves every buffer."""
    flow, node = flow_of(attribute.fragment), attribute.node
    if attribute.fragment.file.index.uses(("jit", "export", "vars", "__dict__")):
        return False
    known = tensors.tensors_in(flow, in_arithmetic=True)
    values = (flow.assigned_to(each) for each in flow.attributes(syntax.last_name(node)) if each in flow.stored)
    own = flow.assigned_to(node)
    return all(
        value is None or known.sure(value) or (value is own and not tensors.may_be_plain(flow, value))
        for value in values
    )


def may_gain_keys(attribute: Site) -> bool:
    """This file builds the class itself, and loads no checkpoint, which would lack the new keys."""
    flow = flow_of(attribute.fragment)
    return objects.is_built_here(flow, attribute.node) and not flow.attributes("load_state_dict")


def fits_container(attribute: Site, container: str) -> bool:
    """The code calls no method on it that this container of `torch.nn` lacks."""
    node = attribute.node
    if type(node) is not cst.Attribute or not attribute.is_checked:
        return False
    flow = flow_of(attribute.fragment)
    used = {flow.attribute_on(each) for each in flow.attributes(node.attr.value) if flow.class_of_self(each.value)}
    return used - {""} <= layers.CONTAINER_METHODS[container]
