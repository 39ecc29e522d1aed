"""Uses of a tensor that neither change it, nor keep it, nor can tell it from a copy. Any other use may."""

from __future__ import annotations

import libcst as cst

from torchdevlint.porting import holders
from torchdevlint.porting.holders import Holder, Trail
from torchdevlint.porting.scan import Scan
from torchdevlint.semantics import conventions, operators, views
from torchdevlint.source import syntax

_COMPUTE = (cst.BinaryOperation, cst.UnaryOperation, cst.FormattedStringExpression, cst.Expr)
# A trail goes on through these.
_HAND_ON = (cst.Assign, cst.AnnAssign, cst.NamedExpr, cst.IfExp, cst.Return, cst.For, cst.CompFor, cst.AugAssign)


def only_reads(scan: Scan, result: Trail) -> bool:
    return all(_reads(scan, each) for each in result.holders)


def _reads(scan: Scan, holder: Holder) -> bool:
    flow, node = scan.flow, holder.node
    parent = flow.parents[node]
    if call := flow.call_of(node):
        return _takes_to_read(scan, call, holder)
    if type(parent) is cst.Attribute:
        is_written = parent in flow.stored and not holder.keys
        return not is_written and parent.attr.value not in views.SHOW_THE_MEMORY
    if isinstance(parent, cst.Comparison | cst.ComparisonTarget):
        test = parent if type(parent) is cst.Comparison else flow.parents[parent]
        return not any(isinstance(each.operator, cst.Is | cst.IsNot) for each in getattr(test, "comparisons", ()))
    if type(parent) is cst.Index:  # a dictionary keeps its key
        return flow.parents[flow.parents[parent]] not in flow.stored
    if type(parent) is cst.Element:  # a pair that is unpacked or joined at once
        listed = flow.parents[parent]
        return type(listed) is cst.Tuple or flow.call_of(listed) is not None
    return bool(holder.keys) or isinstance(parent, (*_COMPUTE, *_HAND_ON, cst.Subscript, cst.If, cst.Assert))


def _takes_to_read(scan: Scan, call: cst.Call, holder: Holder) -> bool:
    callee, name = scan.callee(call), scan.flow.name_of(call)
    if scan.is_helper_call(call) or conventions.names_report(name) or conventions.names_loss(name):
        return True
    if callee.startswith("numpy."):  # a later argument may be `out`
        return holder.node not in syntax.positional(call)[2:]
    if callee in views.READ_ONLY or callee in views.FUNCTIONS or callee in views.SAME_ITEMS:
        return True
    if operators.signature(callee or f"Tensor.{syntax.method_of(call)}"):
        return True
    return bool(holders.own_functions(scan.flow, call)) and name != "forward"
