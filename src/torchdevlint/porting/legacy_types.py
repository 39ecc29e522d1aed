"""`torch.cuda.FloatTensor` and its kin: called, given to `.type`, made the default, or kept in a variable."""

from torchdevlint import ir
from torchdevlint.fixes.codemods.changes import (
    AddKeyword,
    Append,
    Change,
    MethodToFunction,
    Replace,
    ReplaceAttribute,
    ReplaceCallee,
)
from torchdevlint.fixes.proofs import lookups
from torchdevlint.fixes.proofs.tensors import tensors_in
from torchdevlint.porting import chooser, destinations, shapes
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import cuda, guarantees

_SET_DEFAULT = "torch.set_default_tensor_type"


def read(scan: Scan, node: ir.Instruction) -> Place | None:
    if type(node) is ir.Call:
        return _taker(scan, node) or _unfinished(scan, node)
    if type(node) is ir.Format and node.parts[1:] and node.parts[0] == "torch.cuda.":
        return scan.obstacle(node, "builds the name of a CUDA type", "use a dtype and a device")
    name = shapes.cuda_type(scan, node)
    if not name or is_only_compared(node):
        return None
    site, call, dtype = scan.site(node), ir.call_of(node), f"torch.{cuda.CUDA_TYPES[name]}"
    if type(node.parent) is ir.Call and (changes := _construction(scan, node.parent, name, dtype)):
        return scan.rewrite(node, *changes)
    if call and _is_plain_cast(scan, call):
        if _is_made_on_host(scan, ir.receiver_of(call)):
            device = destinations.device_for(scan, call)
            return scan.rewrite(node, ReplaceAttribute(site.at(call.func), "to"), Replace(site, f"{device}, {dtype}"))
        # A cast leaves a tensor on the GPU where it is, which `.to` would not.
        cast = MethodToFunction(site.at(call), scan.helper[chooser.MOVE_AND_CAST])
        return scan.rewrite(node, cast, Replace(site, dtype))
    if type(node) is ir.Const and not all(_takes_type(scan, each) for each in _takers(node)):
        return scan.obstacle(node, "names a CUDA type in a string that is used elsewhere", "use a dtype and a device")
    return scan.rewrite(node, Replace(site, f"{scan.helper[chooser.TENSOR_TYPE]}({name.replace('.cuda', '')})"))


def is_only_compared(node: ir.Instruction) -> bool:
    """Such a test is simply false on other machines."""
    node = node.parent if type(node.parent) is ir.Collection else node
    annotations = (getattr(each, field, None) for each in node.ancestors for field in ("annotation", "returns"))
    is_compared = isinstance(node.parent, ir.Compare | ir.Index) or lookups.taker(node) == "builtins.isinstance"
    return is_compared or shapes.is_key(node) or any(each and each.holds(node) for each in annotations)


def _construction(scan: Scan, call: ir.Call, name: str, dtype: str) -> list[Change]:
    """None where the argument may be sizes, data or a tensor, which only the legacy type tells apart."""
    if call.keywords:
        return []
    first, site = next(iter(call.positional), None), scan.site(call)
    is_shape = type(first) is ir.Attribute and first.name == "shape" and tensors_in(scan.project).sure(first.value)
    if len(call.args) > 1 or is_shape or lookups.is_literal(first, int) or ir.method_of(first) == "size":
        device = destinations.device_for(scan, call)
        return [ReplaceCallee(site, "torch.empty"), AddKeyword(site, "dtype", f"{dtype}, device={device}")]
    if first is None or getattr(first, "kind", "") == "list" or scan.callee(first).startswith("numpy."):
        move = f".to({destinations.device_for(scan, call)})"
        return [ReplaceCallee(site, name.replace(".cuda", "")), Append(site, move)]
    return []


def _is_plain_cast(scan: Scan, call: ir.Call) -> bool:
    is_cast = ir.method_of(call) == "type" and len(call.args) == len(call.positional) == 1
    return is_cast and bool(shapes.cuda_type(scan, call.positional[0]))


def _is_made_on_host(scan: Scan, node: ir.Instruction) -> bool:
    name = scan.callee(node)
    is_new = name in guarantees.MAKERS and not name.endswith(("_like", "Variable", "Parameter", "tensor"))
    return is_new and type(node) is ir.Call and not node.keywords.keys() & {"device", "**", "out"}


def _takers(kind: ir.Instruction) -> list[ir.Call | None]:
    return [ir.call_of(use) for use in ir.uses(shapes.chosen_in(kind))]


def _takes_type(scan: Scan, call: ir.Call | None) -> bool:
    is_ported = scan.calls_helper(call, chooser.AS_TYPE, chooser.SET_DEFAULT)
    return is_ported or ir.method_of(call) == "type" or scan.callee(call) == _SET_DEFAULT


def _taker(scan: Scan, call: ir.Call) -> Place | None:
    """`x.type(kind)` and `set_default_tensor_type(kind)` refuse what stands in for a type on MPS and XPU."""
    is_default = scan.callee(call) == _SET_DEFAULT
    if not (is_default or ir.method_of(call) == "type") or not call.positional or _is_plain_cast(scan, call):
        return None
    kinds = (each for each in shapes.options(call.positional[0]) if not shapes.tensor_with(scan, each, "dtype"))
    if not any(shapes.may_be_cuda_type(scan, each) for each in kinds):
        return None
    if is_default:
        return scan.adjust(call, ReplaceCallee(scan.site(call), scan.helper[chooser.SET_DEFAULT]))
    return scan.adjust(call, MethodToFunction(scan.site(call), scan.helper[chooser.AS_TYPE]))


def _unfinished(scan: Scan, call: ir.Call) -> Place | None:
    """What is ported for CUDA and the CPU, and may still fail on MPS and XPU."""
    if scan.calls_helper(call, chooser.SET_DEFAULT):
        problem = "does not reach `torch.Tensor(...)` on MPS and XPU"
        return scan.doubt(call, problem, "make such tensors with `torch.empty` or `torch.tensor`")
    takers = _takers(call) if scan.calls_helper(call, chooser.TENSOR_TYPE) else []
    if any(each and not _takes_type(scan, each) for each in takers):
        problem = "is a function on MPS and XPU, and goes to code that may need a type"
        return scan.doubt(call, problem, "pass a dtype and a device")
    return None
