"""The calls of `torch.cuda` that raise on other machines."""

from __future__ import annotations

import libcst as cst

from torchdevlint.fixes.codemods.changes import PutUnder, Replace, ReplaceCallee, Surround
from torchdevlint.porting import chooser, shapes
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import cuda, guarantees
from torchdevlint.source import syntax

_HAS_CUDA = f"{cuda.PROBE}()"
_NEED_A_NUMBER = (cst.BinaryOperation, cst.FormattedStringExpression, cst.Index)
_HOLD_BARE = (cst.Assign, cst.AnnAssign, cst.Return, cst.Arg, cst.Element, cst.Expr)


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    if type(node) is cst.Attribute and scan.flow.targets_of(node) and cuda.needs_cuda(scan.qualified(node)):
        return scan.obstacle(node, "needs CUDA, and is called under another name", "call it directly")
    if type(node) is not cst.Call:
        return None
    callee, site, parent = scan.callee(node), scan.site(node), scan.flow.parents[node]
    if callee == "torch.cuda.synchronize":
        return scan.rewrite(node, ReplaceCallee(site, scan.helper(chooser.WAIT)))
    if callee == "torch.cuda.device" and (index := shapes.argument(node, 0, "device")):
        if type(index) is cst.IfExp and scan.callee(index.test) == cuda.PROBE:
            return None
        # A negative index selects nothing.
        is_loose = type(index) is cst.IfExp
        return scan.rewrite(node, Surround(site.at(index), "(" * is_loose, f"{')' * is_loose} if {_HAS_CUDA} else -1"))
    if callee in cuda.SKIPPABLE:
        if type(parent) is cst.Expr and _starts_line(scan, parent):
            return scan.rewrite(node, PutUnder(site.at(parent), _HAS_CUDA))
        return _or_else(scan, node, "None")
    if (
        callee in guarantees.MAKERS
        and syntax.dotted(pins := syntax.keywords(node).get("pin_memory")) == "True"
        and pins
    ):
        return scan.rewrite(node, Replace(site.at(pins), _HAS_CUDA))
    captures = syntax.keywords(node).get("capturable")
    if captures and syntax.dotted(captures) == "True":
        return scan.rewrite(node, Replace(site.at(captures), _HAS_CUDA))
    if callee == "torch.cuda.current_device" and isinstance(parent, _NEED_A_NUMBER):
        return _or_else(scan, node, "0")
    if callee in cuda.STAND_INS:
        return _or_else(scan, node, cuda.STAND_INS[callee] or scan.best_device)
    if syntax.method_of(node) == "pin_memory" and not callee and (name := syntax.dotted(syntax.receiver_of(node))):
        return _or_else(scan, node, f"{scan.helper(chooser.UNSHARED)}({name})")
    if is_cuda_only(scan, node) and callee != "torch.cuda.get_rng_state":
        return scan.obstacle(node, "has no counterpart on every device", f"guard it with `{_HAS_CUDA}`")
    return None


def is_cuda_only(scan: Scan, node: cst.CSTNode) -> bool:
    callee = scan.callee(node)
    return cuda.needs_cuda(callee) or callee in cuda.MONITORS or (syntax.method_of(node) == "pin_memory" and not callee)


def _starts_line(scan: Scan, statement: cst.Expr) -> bool:
    """And has it to itself."""
    (start, end), file = scan.site(statement).offsets, scan.file
    following = file.offset_of(file.line_of(end) + 1)
    return file.is_blank(file.offset_of(file.line_of(start)), start) and file.is_blank(end, following)


def _or_else(scan: Scan, call: cst.Call, stand_in: str) -> Place:
    is_bare = bool(call.lpar) or isinstance(scan.flow.parents[call], _HOLD_BARE)
    after = f" if {_HAS_CUDA} else {stand_in}" + ("" if is_bare else ")")
    return scan.rewrite(call, Surround(scan.site(call), "" if is_bare else "(", after, inside=True))
