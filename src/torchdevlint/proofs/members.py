"""Whether a module's plain attribute can become a registered one without an error."""

from __future__ import annotations

import libcst as cst

from torchdevlint.domain.sites import Site
from torchdevlint.flow import flow_of
from torchdevlint.proofs import objects
from torchdevlint.semantics import layers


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
