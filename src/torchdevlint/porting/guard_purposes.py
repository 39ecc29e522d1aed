"""Whether a test for CUDA decides where things are placed, or only guards what is CUDA's own business."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import libcst as cst

from torchdevlint.flow.tree import descendants
from torchdevlint.porting import branches, chooser, cuda_calls, demands, legacy_types, obstacles, shapes, spellings
from torchdevlint.porting.branches import Sides
from torchdevlint.porting.cuda_tests import CudaTest
from torchdevlint.porting.scan import Scan
from torchdevlint.semantics import conventions, cuda
from torchdevlint.source import syntax

_OTHER_FAMILIES = frozenset(cuda.ACCELERATORS) - {"cuda"}
_CUDA_BUSINESS = ("torch.cuda.", "torch.backends.", "torch.version.", "builtins.", "torch.nn.DataParallel")
_BUILD_TOOLS = ("setuptools", "Extension", "CUDAExtension", "create_extension")
_CUDA_OPTIONS = ("pin_memory", "fused", "capturable", "benchmark", "with_cuda", "use_nccl")


def sides_on_cuda(scan: Scan, node: cst.CSTNode, test: CudaTest) -> Sides | None:
    """With CUDA's side as `then`."""
    sides = branches.sides_of(scan.flow, node)
    return sides._replace(then=sides.otherwise, otherwise=sides.then) if sides and not test.truth else sides


def is_ported(scan: Scan, node: cst.CSTNode, test: CudaTest) -> bool:
    if scan.file.index.uses(_BUILD_TOOLS):
        return False  # it decides what to compile
    if any(type(each) is cst.For and spellings.tries_each_device(scan, each) for each in scan.flow.ancestors(node)):
        return False  # those names stay
    if node not in scan.ported_tests:
        sides = sides_on_cuda(scan, node, test)
        scan.ported_tests[node] = _guards_placement(scan, sides, test) if sides else _is_flag(scan, node, test)
    return scan.ported_tests[node]


def _is_flag(scan: Scan, node: cst.CSTNode, test: CudaTest) -> bool:
    """For a test whose result is kept or passed on, and may guard placements anywhere."""
    flow, value = scan.flow, shapes.chosen_in(scan, node)
    if type(flow.parents[value]) is cst.UnaryOperation:
        value = shapes.chosen_in(scan, flow.parents[value])
    names = shapes.receiving_names(scan, value)
    if not test.is_of_machine:
        return any(conventions.gpu_polarity(name) for name in names)
    is_shown = any(
        type(each) is cst.Call and conventions.names_report(flow.name_of(each)) for each in flow.ancestors(node)
    )
    is_option = any(option in name.lower() for name in names for option in _CUDA_OPTIONS)
    return not is_shown and not is_option and not _tests_other_family(scan, flow.statement(node))


def _guards_placement(scan: Scan, sides: Sides, test: CudaTest) -> bool:
    flow, holder = scan.flow, sides.holder
    if any(_tests_other_family(scan, each.test) for each in _chain(scan, holder)):
        return False  # the project chooses among accelerators itself
    inside = scan.inside(sides.then)
    if not test.is_of_machine and any(obstacles.calls_kernel(scan, node) for node in inside):
        return False  # the other branch is the one for other devices
    is_demand = test.is_of_machine and demands.is_demand(scan, sides)
    if is_demand and (function := flow.function(holder)):
        inside = scan.inside([function.body])
    if any(is_placement(scan, node) and not _is_for_cuda_call(scan, node) for node in inside) or (
        is_demand and not flow.function(holder)
    ):
        return True
    if any(obstacles.needs_cuda_stack(scan, node) for node in inside):
        return False
    methods = {syntax.method_of(node) for node in inside}
    if not test.is_of_machine:
        return "cpu" in methods or ("to" in methods and not sides.otherwise and "pin_memory" not in methods)
    if is_demand or any(_does_other_work(scan, node) for node in inside):
        return True
    if type(holder) is cst.IfExp:
        names = shapes.receiving_names(scan, shapes.chosen_in(scan, holder))
        is_plain = (
            not any(type(node) is cst.Call for node in inside)
            and scan.callee(flow.call_of(holder)) != "torch.cuda.device"
        )
        return is_plain and (_names_setting(names) or syntax.dotted(holder.body) in ("True", "False"))
    return any(sets_flag(scan, node) for node in scan.inside([*sides.then, *sides.otherwise]))


def _is_for_cuda_call(scan: Scan, node: cst.CSTNode) -> bool:
    """The device in `set_device(...)` places nothing."""
    around = scan.flow.ancestors(node)
    return any(cuda_calls.is_cuda_only(scan, each) or scan.callee(each) in cuda.DEVICE_BLOCKS for each in around)


def is_placement(scan: Scan, node: cst.CSTNode) -> bool:
    if shapes.cuda_type(scan, node):
        return not legacy_types.is_only_compared(scan, node)
    return shapes.is_cuda_move(scan, node) or spellings.names_device(scan, node) or _is_ported_placement(scan, node)


def _is_ported_placement(scan: Scan, node: cst.CSTNode) -> bool:
    is_stand_in = type(parent := scan.flow.parents[node]) is cst.IfExp and parent.orelse is node
    return scan.calls_helper(node, chooser.BEST_DEVICE) and not is_stand_in


def _does_other_work(scan: Scan, node: cst.CSTNode) -> bool:
    """A call that is neither about CUDA nor a report may move something."""
    if (
        type(node) is not cst.Call
        or any(scan.calls_helper(node, name) for name in (chooser.BEST_DEVICE, chooser.CUDA_OR_CPU))
        or scan.callee(node).startswith(_CUDA_BUSINESS)
        or cuda_calls.is_cuda_only(scan, node)
    ):
        return False
    around = (each for each in (node, *scan.flow.ancestors(node)) if type(each) is cst.Call)
    return not any(
        scan.callee(each).startswith("torch.cuda.") or conventions.names_report(scan.flow.name_of(each))
        for each in around
    )


def sets_flag(scan: Scan, node: cst.CSTNode) -> bool:
    if type(node) is cst.Return:
        return syntax.dotted(node.value) in ("True", "False")
    if type(node) is not cst.Assign or scan.callee(node.value).startswith("torch.cuda."):
        return False
    return not scan.qualified(node.targets[0].target).startswith("torch.") and (
        _names_setting(shapes.receiving_names(scan, node.value)) or syntax.dotted(node.value) in ("True", "False")
    )


def _names_setting(names: Iterable[str]) -> bool:
    return any(
        conventions.gpu_polarity(name) or (conventions.names_device(name) and name != "map_location") for name in names
    )


def _tests_other_family(scan: Scan, test: cst.CSTNode) -> bool:
    words = (shapes.text_of(node) or syntax.last_name(node) for node in descendants(test))
    return any(not _OTHER_FAMILIES.isdisjoint(word.lower().split("_")) for word in words)


def _chain(scan: Scan, holder: cst.If | cst.IfExp | cst.Assert) -> Iterator[cst.If | cst.IfExp | cst.Assert]:
    """The tests that make one choice with this one: its `elif`s, and the `if`s next to it."""
    flow = scan.flow
    while isinstance(outer := flow.parents[holder], cst.If | cst.IfExp) and outer.orelse is holder:
        holder = outer
    heads: list[cst.CSTNode | None] = [holder]
    if type(holder) is cst.If:
        block = branches.siblings(flow, holder)
        at = block.index(holder)
        heads = [each for each in block[max(at - 1, 0) : at + 2] if each is holder or _only_chooses(each)]
    for head in heads:
        while isinstance(head, cst.If | cst.IfExp | cst.Assert):
            yield head
            head = getattr(head, "orelse", None)


def _only_chooses(statement: cst.CSTNode) -> bool:
    if type(statement) is not cst.If or len(body := branches.statements(statement.body)) != 1:
        return False
    return isinstance(body[0], cst.Assign | cst.Return) and any(
        shapes.text_of(each) in _OTHER_FAMILIES for each in descendants(body[0])
    )
