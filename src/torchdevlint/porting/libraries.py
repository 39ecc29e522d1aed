"""Devices that go to other libraries, and the options in which those name GPUs."""

import sys

from torchdevlint import ir
from torchdevlint.fixes.proofs import lookups, objects
from torchdevlint.porting import chooser, holders, origins, shapes
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import conventions, device_takers


def read(scan: Scan, node: ir.Instruction) -> Place | None:
    if ir.is_const(node, "gpu") and shapes.receiving_names(node) == ["accelerator"]:
        return scan.doubt(node, "asks for a GPU", 'use "auto"')
    if type(node) is not ir.Call or not node.args:
        return None
    package = _package_of(scan, node)
    if package in device_takers.CUDA_OR_CPU:
        return _without_mps(scan, node) if scan.program.imports_torch else None
    for part in node.args if package and package not in device_takers.ON_TORCH else ():
        is_device = conventions.names_device(part.keyword) if part.keyword else type(part.value) is ir.Call
        if is_device and _is_chosen(scan, part.value):
            problem = f'may be "mps" or "xpu", which {package} may not take'
            return scan.doubt(part.value, problem, 'if so, give it "cpu" there')
    return _numbered_gpus(scan, node, package)


def _package_of(scan: Scan, call: ir.Call) -> str:
    """Empty for the project's own code and Python's."""
    made = objects.constructors(ir.receiver_of(call)) if ir.method_of(call) else []
    callee = scan.callee(call) or next(map(scan.callee, made), "")
    package = callee.partition(".")[0]
    if package in device_takers.CUDA_OR_CPU or not package:
        return package
    is_own = package in scan.program.module_names or scan.program.defines(callee.rpartition(".")[2])
    return "" if is_own or package in sys.stdlib_module_names else package


def _is_chosen(scan: Scan, node: ir.Instruction) -> bool:
    """Whether it may be a name that the chooser gave."""
    return any(scan.calls_helper(each, chooser.BEST_DEVICE) for each in origins.of(scan, node))


def counts_its_own_gpus(scan: Scan, name: ir.Instruction) -> bool:
    """Whether this spelled device is for a library that may have a GPU where torch has none."""
    if (call := ir.call_of(name)) and _package_of(scan, call) in device_takers.CUDA_OR_CPU:
        return True
    return not scan.program.imports_torch and bool(lookups.imported_packages(scan.file) & device_takers.CUDA_OR_CPU)


def _without_mps(scan: Scan, call: ir.Call) -> Place | None:
    named = [part.value for part in call.args if conventions.names_device(part.keyword)]
    for part in call.args:  # and what stands in a dictionary of parameters
        named += filter(_is_device_entry, origins.trail_of(scan, part.value, ("device",)).nodes)
    for value in dict.fromkeys((*named, *(part.value for part in call.args if not part.star))):
        is_spelled = lookups.is_text(value) or lookups.is_literal(value, int, float)
        if not scan.calls_helper(value, chooser.CUDA_OR_CPU):
            if (value in named and not is_spelled) or _is_chosen(scan, value):
                return scan.adjust(value, scan.given_to(chooser.CUDA_OR_CPU, value))
    return None


def _is_device_entry(node: ir.Instruction) -> bool:
    is_entry = ir.Subscript in map(type, ir.targets_of(node)) or isinstance(node.parent, ir.Entry | ir.Argument)
    return is_entry and shapes.receiving_names(node) == ["device"]


def _numbered_gpus(scan: Scan, call: ir.Call, package: str) -> Place | None:
    callee, keywords, names = scan.callee(call), call.keywords, ["device_map"]
    if callee.startswith("torch.cuda.") or holders.own_functions(call):
        return None
    is_plain = package or lookups.is_literal(keywords.get("device"), int)
    if is_plain and not callee.startswith("torch.") and ir.method_of(call) != "to":
        names.append("device")
    if callee.startswith(device_takers.TRAINERS) or callee.endswith("fork_rng"):
        names += ("devices", "gpus")
    elif callee.endswith(".DistributedDataParallel"):
        names += ("device_ids", "output_device")
    found = (keywords[name] for name in names if name in keywords and _names_gpus(scan, name, keywords[name]))
    return next((scan.doubt(each, "names GPUs by number", "give it only where there is CUDA") for each in found), None)


def _names_gpus(scan: Scan, option: str, value: ir.Instruction) -> bool:
    found = origins.of(scan, value)
    if ir.Choice in map(type, found):
        return False  # the project chooses already
    if option in ("device_ids", "output_device", "gpus"):
        return not ir.is_const(value, None) and not (option == "gpus" and ir.is_const(value, 0))
    if option == "devices":  # a number is a count
        return any(lookups.is_written_out(each) and each.elements for each in found)
    entries = [part.value for each in found if type(each) is ir.Dict for part in each.entries]
    has_rank = any(conventions.names_gpu_index(ir.last_name(each)) for each in entries)
    return has_rank or any(lookups.is_literal(each, int) for each in (*found, *entries))
