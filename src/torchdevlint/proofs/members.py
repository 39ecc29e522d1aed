"""Whether a module's plain attribute can become a registered one without an error."""

from __future__ import annotations

import libcst as cst

from torchdevlint.domain.sites import Site
from torchdevlint.flow import flow_of
from torchdevlint.semantics import layers


def is_assigned_once(attribute: Site) -> bool:
    """No other method of its class replaces it, and nor does an earlier statement."""
    node = attribute.node
    if type(node) is not cst.Attribute or not attribute.is_checked:
        return False
    flow = flow_of(attribute.fragment)
    cls = flow.class_of_self(node.value)
    stores = [each for each in flow.attributes(node.attr.value) if each in flow.stored and each is not node]
    return not any(
        flow.class_of_self(each.value) is cls and flow.function(each) is not flow.function(node) for each in stores
    ) and not any(flow.runs_with(each, node) for each in stores)


def fits_container(attribute: Site, container: str) -> bool:
    """The code calls no method on it that this container of `torch.nn` lacks."""
    node = attribute.node
    if type(node) is not cst.Attribute or not attribute.is_checked:
        return False
    flow = flow_of(attribute.fragment)
    used = {flow.attribute_on(each) for each in flow.attributes(node.attr.value) if flow.class_of_self(each.value)}
    return used - {""} <= layers.CONTAINER_METHODS[container]
