"""Tests for CUDA. One that guards a placement is ported with it, or a Mac would get half a model on each device."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import libcst as cst

from torchdevlint.codemods.changes import DropStatement, KeepOnly, Replace, Unwrap
from torchdevlint.codemods.edits import can_build
from torchdevlint.flow.tree import descendants
from torchdevlint.porting import branches, chooser, cuda_calls, legacy_types, obstacles, shapes, spellings
from torchdevlint.porting.branches import Sides
from torchdevlint.porting.cuda_tests import CudaTest, cuda_test
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import conventions, cuda
from torchdevlint.source import syntax

_OTHER_FAMILIES = frozenset(cuda.ACCELERATORS) - {"cuda"}
_CUDA_BUSINESS = ("torch.cuda.", "torch.backends.", "torch.version.", "builtins.", "torch.nn.DataParallel")
_LONGEST_TRIAL = 3  # statements
_BUILD_TOOLS = ("setuptools", "distutils", "CUDAExtension", "create_extension")
_CUDA_OPTIONS = ("pin_memory", "fused", "benchmark", "with_cuda", "use_nccl")


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    test = cuda_test(scan, node)
    if test is None:
        return None
    sides = _sides(scan, node, test)
    if sides and type(sides.holder) is cst.IfExp and scan.callee(sides.then[0]) == "torch.cuda.current_device":
        if shapes.text_of(sides.otherwise[0]) == "cpu" and sides.is_whole_test:
            return scan.rewrite(node, Replace(scan.site(sides.otherwise[0]), scan.best_device), needs_cuda=False)
    is_ported = test.change is not None and _is_ported(scan, node, test)
    if (
        is_ported
        and sides
        and test.is_of_machine
        and sides.is_whole_test
        and (simpler := _without_test(scan, node, sides))
    ):
        return simpler
    if test.change and is_ported:
        return scan.rewrite(node, test.change, needs_cuda=False)
    if (
        sides
        and not (test.change or test.is_of_machine)
        and any(_is_placement(scan, each) for each in scan.inside(sides.then))
    ):
        return scan.obstacle(node, "is false on MPS and XPU, and guards a move", "test the device", needs_cuda=False)
    if (test.change or not test.is_of_machine) and sides and sides.is_whole_test and _is_demand(scan, sides):
        return scan.obstacle(node, "stops the program without CUDA", "drop the test if what follows runs anywhere")
    return None


def _is_demand(scan: Scan, sides: Sides) -> bool:
    holder = sides.holder
    if type(holder) is cst.Assert:
        tests = ((cuda_test(scan, part), truth) for part, truth in branches.parts(holder.test, True))
        return any(test and test.truth is truth for test, truth in tests)
    is_own_block = bool(sides.otherwise) and holder in scan.flow.ancestors(sides.otherwise[0])
    return is_own_block and branches.stops(scan.flow, sides.otherwise)


def runs_only_on_cuda(scan: Scan, node: cst.CSTNode) -> bool:
    """Whether a test that the port leaves alone keeps other machines from this code."""
    for part, truth in branches.conditions(scan.flow, node):
        test = cuda_test(scan, part)
        if test and test.truth is truth and not (test.change and _is_ported(scan, part, test)):
            # With several GPUs there is nothing to port, but a placement there reads like all the others.
            return test.change is not None or not _is_placement(scan, node)
    return False


def is_tried(scan: Scan, node: cst.CSTNode) -> bool:
    """Whether its failure is how the code learns that there is no GPU."""
    for block in scan.flow.ancestors(node):
        attempt = scan.flow.parents.get(block)
        if type(attempt) is cst.Try and block is attempt.body and len(branches.statements(block)) <= _LONGEST_TRIAL:
            return any(
                _sets_flag(scan, each)
                for each in scan.inside([block, *attempt.handlers])
                if not scan.flow.holds(each, scan.flow.start(node))
            )
    return False


def is_guarded(scan: Scan, node: cst.CSTNode) -> bool:
    """Whether the code has asked for a GPU before it gets here. The `else` of a flag such as `no_cuda` has not."""
    for part, truth in branches.conditions(scan.flow, node):
        test = cuda_test(scan, part)
        names = (
            syntax.last_name(each)
            for each in descendants(part)
            if isinstance(each, cst.Name | cst.Attribute | cst.Subscript)
        )
        if (
            test.truth is truth
            if test
            else _says_yes(part) is truth and any(conventions.gpu_polarity(name) > 0 for name in names)
        ):
            return True
    return False


def _says_yes(test: cst.CSTNode) -> bool:
    """The truth of a test of a flag or an index when that asks for a GPU."""
    if type(test) is not cst.Comparison:
        return True
    operator, other = type(test.comparisons[0].operator), test.comparisons[0].comparator
    if operator not in (cst.Equal, cst.Is, cst.NotEqual, cst.IsNot):
        return operator not in (cst.LessThan, cst.LessThanEqual)
    means_none = (
        syntax.dotted(other) in ("None", "False") or type(other) is cst.UnaryOperation or shapes.text_of(other) == "cpu"
    )
    return (operator in (cst.Equal, cst.Is)) is not means_none


def _sides(scan: Scan, node: cst.CSTNode, test: CudaTest) -> Sides | None:
    """With CUDA's side as `then`."""
    sides = branches.sides_of(scan.flow, node)
    return sides._replace(then=sides.otherwise, otherwise=sides.then) if sides and not test.truth else sides


def _is_ported(scan: Scan, node: cst.CSTNode, test: CudaTest) -> bool:
    if scan.file.index.uses(_BUILD_TOOLS):
        return False  # it decides what to compile
    if node not in scan.ported_tests:
        sides = _sides(scan, node, test)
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
    is_demand = test.is_of_machine and _is_demand(scan, sides)
    if is_demand and (function := flow.function(holder)):
        inside = scan.inside([function.body])
    if any(_is_placement(scan, node) for node in inside) or (is_demand and not flow.function(holder)):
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
    return any(_sets_flag(scan, node) for node in scan.inside([*sides.then, *sides.otherwise]))


def _is_placement(scan: Scan, node: cst.CSTNode) -> bool:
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
        or scan.callee(node).startswith(_CUDA_BUSINESS)
        or cuda_calls.is_cuda_only(scan, node)
    ):
        return False
    around = (each for each in (node, *scan.flow.ancestors(node)) if type(each) is cst.Call)
    return not any(
        scan.callee(each).startswith("torch.cuda.") or conventions.names_report(scan.flow.name_of(each))
        for each in around
    )


def _sets_flag(scan: Scan, node: cst.CSTNode) -> bool:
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


def _without_test(scan: Scan, node: cst.CSTNode, sides: Sides) -> Place | None:
    """The chooser falls back to the CPU by itself, and code that stops without CUDA no longer has to."""
    flow, holder, site = scan.flow, sides.holder, scan.site(sides.holder)
    if type(holder) is cst.IfExp:
        is_choice = _is_name_of(scan, sides.then[0], "cuda") and _is_name_of(scan, sides.otherwise[0], "cpu")
        is_alike = (scan.callee(holder.body) == "torch.device") is (scan.callee(holder.orelse) == "torch.device")
        change = KeepOnly(site, site.at(sides.then[0]))
        return scan.rewrite(node, change, needs_cuda=False) if is_choice and is_alike and can_build(change) else None
    is_caught = any(type(each) is cst.Try for each in flow.ancestors(holder))
    if is_caught or type(flow.parents[holder]) is cst.If:
        return None
    is_alone = len(branches.siblings(flow, holder)) == 1 and flow.parents[holder] is not flow.root
    if not _is_demand(scan, sides):
        return None
    if type(holder) is not cst.If or holder.orelse is None:
        return scan.rewrite(node, DropStatement(site, is_alone))
    unwrap = Unwrap(site, site.at(flow.parents[sides.then[0]]))
    return scan.rewrite(node, unwrap) if type(holder.orelse) is cst.Else and can_build(unwrap) else None


def _is_name_of(scan: Scan, node: cst.CSTNode, family: str) -> bool:
    if type(node) is cst.Call and scan.callee(node) == "torch.device" and len(node.args) == 1:
        node = node.args[0].value
    if family == "cpu":
        return shapes.text_of(node) == family
    return shapes.is_cuda_name(node) and spellings.names_device(scan, node)
