"""Devices that go to other libraries, and the options in which those name GPUs."""

from __future__ import annotations

import sys

import libcst as cst

from torchdevlint.fixes.codemods.changes import Surround
from torchdevlint.porting import chooser, holders, origins, shapes
from torchdevlint.porting.holders import Holder
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.fixes.proofs import objects
from torchdevlint.semantics import conventions, device_takers
from torchdevlint.source import syntax


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    if type(node) is cst.SimpleString and shapes.text_of(node) == "gpu":
        if shapes.receiving_names(scan, node) == ["accelerator"]:
            return scan.obstacle(node, "asks for a GPU", 'use "auto"', needs_cuda=False)
    if type(node) is not cst.Call:
        return None
    package = package_of(scan, node)
    if package in device_takers.CUDA_OR_CPU:
        return _without_mps(scan, node)
    if package and package not in device_takers.ON_TORCH:
        for part in node.args:
            is_device = conventions.names_device(part.keyword.value) if part.keyword else type(part.value) is cst.Call
            if is_device and is_chosen(scan, part.value):
                problem = f'may be "mps" or "xpu", which {package} may not take'
                return scan.obstacle(part.value, problem, 'if so, give it "cpu" there', needs_cuda=False)
    return _numbered_gpus(scan, node)


def package_of(scan: Scan, call: cst.Call) -> str:
    """Empty for the project's own code and Python's."""
    made = objects.constructors(scan.flow, syntax.receiver_of(call)) if syntax.method_of(call) else []
    callee = scan.callee(call) or next(map(scan.callee, made), "")
    package, survey = callee.partition(".")[0], scan.survey
    is_own = package in survey.files or callee.rpartition(".")[2] in survey.functions | survey.classes
    return (
        "" if package in sys.stdlib_module_names or (is_own and package not in device_takers.CUDA_OR_CPU) else package
    )


def is_chosen(scan: Scan, node: cst.CSTNode) -> bool:
    """Whether it may be a name that the chooser gave."""
    return any(scan.calls_helper(each, chooser.BEST_DEVICE) for each in origins.of(scan, node))


def counts_its_own_gpus(scan: Scan, name: cst.CSTNode) -> bool:
    """Whether this spelled device is for a library that may have a GPU where torch has none."""
    call = scan.flow.call_of(name)
    if call and package_of(scan, call) in device_takers.CUDA_OR_CPU:
        return True
    return not scan.survey.habits.imports_torch and bool(scan.flow.imported_packages() & device_takers.CUDA_OR_CPU)


def _without_mps(scan: Scan, call: cst.Call) -> Place | None:
    given = [part.value for part in call.args if not part.star]
    named: list[cst.CSTNode] = [
        part.value for part in call.args if part.keyword and conventions.names_device(part.keyword.value)
    ]
    for part in call.args:  # and what stands in a dictionary of parameters
        trail = holders.follow([Holder(part.value, ("device",))], lambda each: origins.steps(scan, *each))
        named += (
            each for each in trail.nodes if shapes.receiving_names(scan, each) == ["device"] and _is_entry(scan, each)
        )
    for value in dict.fromkeys((*named, *given)):
        is_unseen = value in named and not isinstance(value, cst.BaseString | cst.BaseNumber)
        if not scan.calls_helper(value, chooser.CUDA_OR_CPU) and scan.survey.habits.imports_torch:
            if is_unseen or is_chosen(scan, value):
                change = Surround(scan.site(value), f"{scan.helper(chooser.CUDA_OR_CPU)}(", ")")
                return scan.rewrite(value, change, needs_cuda=False)
    return None


def _is_entry(scan: Scan, node: cst.CSTNode) -> bool:
    is_item = any(type(each) is cst.Subscript for each in scan.flow.targets_of(node))
    return is_item or isinstance(scan.flow.parents[node], cst.DictElement | cst.Arg)


def _numbered_gpus(scan: Scan, call: cst.Call) -> Place | None:
    callee, keywords = scan.callee(call), syntax.keywords(call)
    if callee.startswith("torch.cuda.") or holders.own_functions(scan.flow, call):
        return None
    names = ["device_map"]
    is_plain = type(keywords.get("device")) is cst.Integer or package_of(scan, call)
    if is_plain and not callee.startswith("torch.") and syntax.method_of(call) != "to":
        names.append("device")
    if callee.startswith(device_takers.TRAINERS) or callee.endswith("fork_rng"):
        names += ("devices", "gpus")
    elif callee.endswith(".DistributedDataParallel"):
        names += ("device_ids", "output_device")
    for name in names:
        if (value := keywords.get(name)) and _names_gpus(scan, name, value):
            return scan.obstacle(value, "names GPUs by number", "give it only where there is CUDA", needs_cuda=False)
    return None


def _names_gpus(scan: Scan, option: str, value: cst.CSTNode) -> bool:
    found = origins.of(scan, value)
    if any(type(each) is cst.IfExp for each in found):
        return False  # the project chooses already
    if option in ("device_ids", "output_device", "gpus"):
        return syntax.dotted(value) != "None" and not (option == "gpus" and holders.literal_key(value) == 0)
    if option == "devices":  # a number is a count
        return any(isinstance(each, cst.List | cst.Tuple) and each.elements for each in found)
    entries = [part.value for each in found if type(each) is cst.Dict for part in each.elements]
    has_rank = any(conventions.names_gpu_index(syntax.last_name(each)) for each in entries)
    return has_rank or any(type(each) is cst.Integer for each in (*found, *entries))
