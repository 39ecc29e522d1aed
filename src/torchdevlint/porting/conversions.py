"""Moves whose copy is another kind of tensor than its source: dense, with its sign resolved, or fit for autograd."""

from __future__ import annotations

import libcst as cst

from torchdevlint.porting.holders import Trail
from torchdevlint.porting.scan import Scan
from torchdevlint.semantics import views
from torchdevlint.source import syntax


def closes_gaps(source: Trail) -> bool:
    """`x[:, 1:]` skips memory, so `view` refuses it, but takes its copy."""
    return any(
        (type(each) is cst.Call and syntax.last_name(each) in views.LEAVE_GAPS)
        or (type(each) is cst.Subscript and _skips_items(each))
        for each, _ in source.holders
    )


def _skips_items(item: cst.Subscript) -> bool:
    first = item.slice[0].slice
    is_whole = type(first) is cst.Slice or type(getattr(first, "value", None)) is cst.Ellipsis
    return (is_whole and len(item.slice) > 1) or any(getattr(each.slice, "step", None) for each in item.slice)


def needs_dense(scan: Scan, result: Trail) -> bool:
    return any(scan.flow.attribute_on(each) in views.NEED_DENSE for each in result.nodes)


def changes_kind(scan: Scan, move: cst.CSTNode, source: Trail) -> bool:
    if any(syntax.last_name(each) in views.CONJUGATES for each in source.nodes):
        return True
    made = (each for each in source.nodes if type(each) is cst.Call)
    return not _is_for_inference(scan, move) and any(_is_for_inference(scan, each) for each in made)


def _is_for_inference(scan: Scan, node: cst.CSTNode) -> bool:
    blocks = list(scan.flow.ancestors(node))
    items = [each.item for block in blocks if type(block) is cst.With for each in block.items]
    items += (each.decorator for block in blocks for each in getattr(block, "decorators", ()))
    return "inference_mode" in map(syntax.last_name, items)
