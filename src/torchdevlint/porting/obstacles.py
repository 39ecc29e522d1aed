"""What no edit can port."""

from __future__ import annotations

from collections.abc import Iterator

import libcst as cst

from torchdevlint.porting import branches, chooser, onward, shapes
from torchdevlint.porting.holders import Holder
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import cuda, guarantees
from torchdevlint.source import syntax

_ADVICE = {"apex": "use `torch.amp`"}
_FLOAT64 = ("torch.float64", "torch.double", "torch.DoubleTensor")


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    return (
        _tries_numpy(scan, node)
        or needs_cuda_stack(scan, node)
        or _as_namespace(scan, node)
        or _float64(scan, node)
        or _count(scan, node)
    )


def needs_cuda_stack(scan: Scan, node: cst.CSTNode) -> Place | None:
    """Compiled kernels, NCCL, and libraries that exist for CUDA alone."""
    if isinstance(node, cst.Import | cst.ImportFrom):
        for name in _imported(node):
            if (package := name.partition(".")[0]) in cuda.CUDA_ONLY_PACKAGES or name.startswith("numba.cuda"):
                advice = _ADVICE.get(package, "use plain PyTorch on other machines")
                return scan.obstacle(node, f"imports {package}, which needs CUDA", advice)
            if package != "torch" and any(map(cuda.names_kernel_module, _module_parts(node, name))):
                return scan.obstacle(
                    node, "imports what looks like a compiled CUDA kernel", "use plain PyTorch on other machines"
                )
    elif type(node) is cst.Call and scan.callee(node) in cuda.KERNEL_BUILDERS:
        return scan.obstacle(node.func, "compiles a kernel, which may need CUDA", "use plain PyTorch on other machines")
    elif shapes.text_of(node).lower() == "nccl" and not _is_a_choice(scan, node):
        return scan.obstacle(node, "is NCCL, which needs CUDA", 'use "gloo", or one process, on other machines')
    return None


def calls_kernel(scan: Scan, node: cst.CSTNode) -> bool:
    *modules, function = scan.callee(node).split(".")
    is_compiled = any(cuda.names_kernel_module(part) or part in cuda.CUDA_ONLY_PACKAGES for part in modules)
    return "torch" not in modules[:1] and (
        is_compiled or (bool(modules) and function.endswith("_cuda") and function != "to_cuda")
    )


def _imported(node: cst.Import | cst.ImportFrom) -> Iterator[str]:
    base = (
        "." * len(node.relative) + (syntax.dotted(node.module) or "") + "." if isinstance(node, cst.ImportFrom) else ""
    )
    yield from (
        [base]
        if isinstance(node.names, cst.ImportStar)
        else (base + (syntax.dotted(each.name) or "") for each in node.names)
    )


def _module_parts(node: cst.Import | cst.ImportFrom, name: str) -> list[str]:
    """What `from` imports is more often a function, such as `to_cuda`, than a module."""
    *modules, last = name.split(".")
    return [*modules, last] if isinstance(node, cst.Import) or last.startswith("_") else modules


def _is_a_choice(scan: Scan, node: cst.CSTNode) -> bool:
    return isinstance(scan.flow.parents[node], cst.Element | cst.Comparison | cst.ComparisonTarget)


def _tries_numpy(scan: Scan, node: cst.CSTNode) -> Place | None:
    """Its failure is how the code learns that a tensor is on a GPU."""
    if syntax.method_of(node) != "numpy" or not scan.survey.habits.runs_only_on_cuda:
        return None
    attempt = scan.flow.parents.get(scan.flow.parents[scan.flow.statement(node)])
    if type(attempt) is not cst.Try or "cpu" not in map(syntax.method_of, scan.inside(attempt.handlers)):
        return None
    return scan.obstacle(node, "fails on CUDA, but shares memory on the CPU", "copy it always", needs_cuda=False)


def _as_namespace(scan: Scan, node: cst.CSTNode) -> Place | None:
    """`types = torch.cuda if gpu else torch`."""
    if type(node) is not cst.Attribute or node.attr.value != "cuda" or scan.qualified(node) != "torch.cuda":
        return None
    call = scan.flow.call_of(node)
    if type(scan.flow.parents[node]) is cst.Attribute or scan.flow.callee(call) == "builtins.hasattr":
        return None
    return scan.obstacle(node, "is used as a value, which cannot be followed", "use a dtype and a device")


def _float64(scan: Scan, node: cst.CSTNode) -> Place | None:
    """In the plain forms, once they are ported. The analysis finds those that take several statements."""
    if type(node) is not cst.Call:
        return None
    given = [part.value for part in node.args]
    is_double = any(scan.qualified(each) in _FLOAT64 for each in given)
    if _places(scan, node):
        is_double |= _is_double(scan, syntax.receiver_of(node)) and len(given) == 1
    elif syntax.method_of(node) == "double":
        is_double = type(receiver := syntax.receiver_of(node)) is cst.Call and _places(scan, receiver)
    elif not any(scan.calls_helper(node, name) for name in (chooser.TENSOR_TYPE, chooser.MOVE_AND_CAST)):
        return None
    return (
        scan.obstacle(node, "is float64, which MPS lacks", "use float32 there", needs_cuda=False) if is_double else None
    )


def _places(scan: Scan, call: cst.Call) -> bool:
    is_move = syntax.method_of(call) == "to"
    given = (
        shapes.argument(call, 0 if is_move else None, "device")
        if is_move or scan.callee(call) in guarantees.MAKERS
        else None
    )
    return (
        given is not None
        and not shapes.text_of(given)
        and not scan.qualified(given).startswith("torch.")
        and syntax.last_name(given) != "dtype"
    )


def _is_double(scan: Scan, node: cst.CSTNode) -> bool:
    if type(node) is not cst.Call or _places(scan, node):
        return False
    return syntax.method_of(node) == "double" or any(
        scan.qualified(each) in _FLOAT64 for each in (node.func, *(part.value for part in node.args))
    )


def _count(scan: Scan, node: cst.CSTNode) -> Place | None:
    if scan.callee(node) != cuda.COUNT:
        return None
    for use in onward.uses_of(scan, node):
        parent = scan.flow.parents[use]
        scales = type(parent) is cst.BinaryOperation and isinstance(
            parent.operator, cst.Multiply | cst.Divide | cst.FloorDivide | cst.Modulo
        )
        if _repeats_work(scan, use):
            return scan.obstacle(node, "is 0 without CUDA, so nothing runs", "use `max(1, ...)`", needs_cuda=False)
        if scales and not isinstance(syntax.receiver_of(getattr(parent, "left", parent)), cst.BaseString):
            return scan.obstacle(
                node, "is 0 without CUDA, and scales another number", "use `max(1, ...)`", needs_cuda=False
            )
    return None


def _repeats_work(scan: Scan, count: cst.CSTNode) -> bool:
    """Once for each GPU. It is right that a report, or `DataParallel`, gets none."""
    flow, call = scan.flow, scan.flow.call_of(count)
    if call is None or any(branches.conditions(flow, call)):
        return False
    if scan.callee(call) != "builtins.range":
        return shapes.receiving_names(scan, count) == ["nprocs"]
    loop = flow.parents[call]
    if type(loop) is cst.For:
        inner = (each for each in scan.inside([loop.body]) if type(each) is cst.Call)
        return not all(scan.callee(each).startswith(("torch.cuda.", "builtins.")) for each in inner)
    takers = (flow.call_of(each.node) for each in onward.trail_of(scan, [Holder(call, (None,))]).holders)
    return not any(each and flow.name_of(each) == "DataParallel" for each in takers)
