"""What no edit can port."""

from torchdevlint import ir
from torchdevlint.fixes.proofs import lookups
from torchdevlint.ir import branches
from torchdevlint.porting import chooser, onward, shapes
from torchdevlint.porting.holders import Holder
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import cuda

_USE_PLAIN = "use plain PyTorch on other machines"
_FLOAT64 = frozenset({"torch.float64", "torch.double", "torch.DoubleTensor"})


def read(scan: Scan, node: ir.Instruction) -> Place | None:
    if ir.method_of(node) == "numpy" and _is_tried_before_cpu(node) and scan.program.runs_only_on_cuda:
        return scan.doubt(node, "fails on CUDA, but shares memory on the CPU", "copy it always")
    if type(node) is ir.Attribute and node.name == "cuda" and scan.qualified(node) == "torch.cuda":
        if not ir.attribute_on(node) and lookups.taker(node) != "builtins.hasattr":
            return scan.obstacle(node, "is used as a value, which cannot be followed", "use a dtype and a device")
    if type(node) is ir.Call and _places_float64(scan, node):
        return scan.doubt(node, "is float64, which MPS lacks", "use float32 there")
    return _count(scan, node) if scan.callee(node) == cuda.COUNT else needs_cuda_stack(scan, node)


def needs_cuda_stack(scan: Scan, node: ir.Instruction) -> Place | None:
    """Compiled kernels, NCCL, and libraries that exist for CUDA alone."""
    for each in node.names if type(node) is ir.Import else ():
        name = each.meaning if each.member else each.module
        package, *_ = parts = name.split(".")
        if package in cuda.CUDA_ONLY_PACKAGES or name.startswith("numba.cuda"):
            advice = "use `torch.amp`" if package == "apex" else _USE_PLAIN
            return scan.obstacle(node, f"imports {package}, which needs CUDA", advice)
        # What `from` imports is more often a function, such as `to_cuda`, than a module.
        modules = parts[:-1] if each.member and not each.member.startswith("_") else parts
        if package != "torch" and any(map(cuda.names_kernel_module, modules)):
            return scan.obstacle(node, "imports what looks like a compiled CUDA kernel", _USE_PLAIN)
    if type(node) is ir.Call and scan.callee(node) in cuda.KERNEL_BUILDERS:
        return scan.obstacle(node.func, "compiles a kernel, which may need CUDA", _USE_PLAIN)
    if shapes.text_of(node).lower() == "nccl" and not isinstance(node.parent, ir.Collection | ir.Compare):
        return scan.obstacle(node, "is NCCL, which needs CUDA", 'use "gloo", or one process, on other machines')
    return None


def calls_kernel(scan: Scan, node: ir.Instruction) -> bool:
    *modules, function = scan.callee(node).split(".")
    is_compiled = any(cuda.names_kernel_module(part) or part in cuda.CUDA_ONLY_PACKAGES for part in modules)
    is_named = bool(modules) and function.endswith("_cuda") and function != "to_cuda"
    return modules[:1] != ["torch"] and (is_compiled or is_named)


def _is_tried_before_cpu(node: ir.Instruction) -> bool:
    """Its failure is how the code learns that a tensor is on a GPU."""
    block = node.statement.parent
    handlers = block.parent.handlers if type(block.parent) is ir.Try and block.parent.body is block else []
    return "cpu" in map(ir.method_of, shapes.inside(handlers))


def _places_float64(scan: Scan, call: ir.Call) -> bool:
    """In the plain forms, once they are ported. The analysis finds those that take several statements."""
    receiver, is_given = ir.receiver_of(call), any(scan.qualified(each.value) in _FLOAT64 for each in call.args)
    if _places(scan, call):
        return is_given or (len(call.args) == 1 and _is_double(scan, receiver))
    if ir.method_of(call) == "double":
        return _places(scan, receiver)
    return is_given and scan.calls_helper(call, chooser.TENSOR_TYPE, chooser.MOVE_AND_CAST)


def _places(scan: Scan, node: ir.Instruction) -> bool:
    if (given := shapes.destination_of(scan, node)) is None or ir.last_name(given) == "dtype":
        return False
    return not shapes.text_of(given) and not scan.qualified(given).startswith("torch.")


def _is_double(scan: Scan, node: ir.Instruction) -> bool:
    if type(node) is not ir.Call or _places(scan, node):
        return False
    named = (node.func, *(part.value for part in node.args))
    return ir.method_of(node) == "double" or not _FLOAT64.isdisjoint(map(scan.qualified, named))


def _count(scan: Scan, node: ir.Instruction) -> Place | None:
    for use in onward.uses_of(scan, node):
        if _repeats_work(scan, use):
            return scan.doubt(node, "is 0 without CUDA, so nothing runs", "use `max(1, ...)`")
        match use.parent:
            case ir.Binary("*" | "/" | "//" | "%", left) if not lookups.is_text(ir.receiver_of(left)):
                return scan.doubt(node, "is 0 without CUDA, and scales another number", "use `max(1, ...)`")
    return None


def _repeats_work(scan: Scan, count: ir.Instruction) -> bool:
    """Once for each GPU. It is right that a report, or `DataParallel`, gets none."""
    if (call := ir.call_of(count)) is None or any(branches.conditions(call)):
        return False
    if scan.callee(call) != "builtins.range":
        return shapes.receiving_names(count) == ["nprocs"]
    if type(call.parent) is ir.For:
        inner = lookups.calls_in(call.parent.body)
        return not all(scan.callee(each).startswith(("torch.cuda.", "builtins.")) for each in inner)
    takers = (ir.call_of(each) for each, _ in onward.trail_of(scan, [Holder(call, (None,))]).holders)
    return not any(each and ir.name_of(each) == "DataParallel" for each in takers)
