"""Whether one of torch's names can take the place of another."""

from __future__ import annotations

import libcst as cst

from torchdevlint.domain.sites import Site
from torchdevlint.flow import flow_of
from torchdevlint.source import syntax


def is_imported(name: Site) -> bool:
    """A variable or a parameter may hold other functions too."""
    return name.is_checked and bool(flow_of(name.fragment).qualified(name.node))


def last_part(name: Site, meant: str) -> Site | None:
    """`old` in `torch.cuda.old()`. Changing only that is safe: it brings no new name into any scope."""
    flow, node = flow_of(name.fragment), name.node
    is_plain = flow.qualified(node) == meant and type(flow.parents[node]) is cst.Call
    root = syntax.root_of(node)
    is_plain &= type(root) is cst.Name and (root.value == "torch" or not flow.may_be_replaced(root))
    return name.at(node.attr) if is_plain and type(node) is cst.Attribute else None
