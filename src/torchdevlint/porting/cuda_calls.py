"""The calls of `torch.cuda` that raise on other machines."""

from torchdevlint import ir
from torchdevlint.fixes.codemods.changes import PutUnder, Replace, ReplaceCallee, Surround
from torchdevlint.fixes.codemods.edits import can_build
from torchdevlint.porting import chooser, shapes
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import cuda, guarantees

_HAS_CUDA = f"{cuda.PROBE}()"
_NEED_A_NUMBER = (ir.Binary, ir.Format, ir.Index)
_HOLD_BARE = (ir.Assign, ir.Return, ir.Argument, ir.Collection, ir.Discard)


def read(scan: Scan, node: ir.Instruction) -> Place | None:
    if type(node) is ir.Attribute and ir.targets_of(node) and cuda.needs_cuda(scan.qualified(node)):
        return scan.obstacle(node, "needs CUDA, and is called under another name", "call it directly")
    if type(node) is not ir.Call:
        return None
    callee, site = scan.callee(node), scan.site(node)
    if callee == "torch.cuda.synchronize":
        return scan.rewrite(node, ReplaceCallee(site, scan.helper[chooser.WAIT]))
    if callee == "torch.cuda.device" and (index := shapes.argument(node, 0, "device")):
        if type(index) is ir.Choice and scan.callee(index.test) == cuda.PROBE:
            return None
        # A negative index selects nothing.
        is_loose = type(index) is ir.Choice
        return scan.rewrite(node, Surround(site.at(index), "(" * is_loose, f"{')' * is_loose} if {_HAS_CUDA} else -1"))
    if callee in cuda.SKIPPABLE:
        if type(node.parent) is ir.Discard and can_build(change := PutUnder(site.at(node.parent), _HAS_CUDA)):
            return scan.rewrite(node, change)
        return _or_else(scan, node, "None")
    for option in ("pin_memory", "capturable") if callee in guarantees.MAKERS else ("capturable",):
        if ir.is_const(node.keywords.get(option), True):
            return scan.rewrite(node, Replace(site.at(node.keywords[option]), _HAS_CUDA))
    if callee == "torch.cuda.current_device" and isinstance(node.parent, _NEED_A_NUMBER):
        return _or_else(scan, node, "0")
    if callee in cuda.STAND_INS:
        return _or_else(scan, node, cuda.STAND_INS[callee] or scan.best_device)
    if ir.method_of(node) == "pin_memory" and not callee and (name := ir.dotted(ir.receiver_of(node))):
        return _or_else(scan, node, f"{scan.helper[chooser.UNSHARED]}({name})")
    if is_cuda_only(scan, node) and callee != "torch.cuda.get_rng_state":
        return scan.obstacle(node, "has no counterpart on every device", f"guard it with `{_HAS_CUDA}`")
    return None


def is_cuda_only(scan: Scan, node: ir.Instruction) -> bool:
    callee = scan.callee(node)
    return cuda.needs_cuda(callee) or callee in cuda.MONITORS or (ir.method_of(node) == "pin_memory" and not callee)


def _or_else(scan: Scan, call: ir.Call, stand_in: str) -> Place:
    opening, closing = ("", "") if call.is_bracketed or isinstance(call.parent, _HOLD_BARE) else ("(", ")")
    choice = f" if {_HAS_CUDA} else {stand_in}{closing}"
    return scan.rewrite(call, Surround(scan.site(call), opening, choice, inside=True))
