"""Whether a test for CUDA decides where things are placed, or only guards what is CUDA's own business."""

from collections.abc import Iterator

from torchdevlint import ir
from torchdevlint.ir import branches
from torchdevlint.ir.branches import Sides
from torchdevlint.porting import chooser, cuda_calls, legacy_types, obstacles, shapes, spellings
from torchdevlint.porting.cuda_tests import CudaTest
from torchdevlint.porting.scan import Scan
from torchdevlint.semantics import conventions, cuda

_OTHER_FAMILIES = frozenset(cuda.ACCELERATORS) - {"cuda"}
_CUDA_BUSINESS = ("torch.cuda.", "torch.backends.", "torch.version.", "builtins.", "torch.nn.DataParallel")
_BUILD_TOOLS = ("setuptools", "Extension", "CUDAExtension", "create_extension")
_CUDA_OPTIONS = ("pin_memory", "fused", "capturable", "benchmark", "with_cuda", "use_nccl")


def is_ported(scan: Scan, node: ir.Instruction, test: CudaTest) -> bool:
    if not test.change or scan.file.usage.mentions(_BUILD_TOOLS):
        return False  # such a script decides what to compile
    if any(type(each) is ir.For and spellings.tries_each_device(scan, each) for each in node.ancestors):
        return False  # those names stay
    if (is_ported, node) not in scan.memo:
        sides = branches.sides_of(node, test.truth)
        scan.memo[is_ported, node] = _guards_placement(scan, sides, test) if sides else _is_flag(node, test)
    return bool(scan.memo[is_ported, node])


def _is_flag(node: ir.Instruction, test: CudaTest) -> bool:
    """For a test whose result is kept or passed on, and may guard placements anywhere."""
    value = shapes.chosen_in(node)
    names = shapes.receiving_names(shapes.chosen_in(value.parent) if type(value.parent) is ir.Unary else value)
    if not test.is_of_machine:
        return any(map(conventions.gpu_polarity, names))
    is_shown = any(type(each) is ir.Call and conventions.names_report(ir.name_of(each)) for each in node.ancestors)
    is_option = any(option in name.lower() for name in names for option in _CUDA_OPTIONS)
    return not is_shown and not is_option and not _tests_other_family(node.statement)


def _guards_placement(scan: Scan, sides: Sides, test: CudaTest) -> bool:
    holder, inside = sides.holder, shapes.inside(sides.then)
    if any(map(_tests_other_family, _chain(holder))):
        return False  # the project chooses among accelerators itself
    if not test.is_of_machine and any(obstacles.calls_kernel(scan, node) for node in inside):
        return False  # the other branch is the one for other devices
    if is_demanded := test.is_of_machine and sides.is_demand:
        if holder.function is None:
            return True
        inside = holder.function.body.descendants
    if any(is_placement(scan, node) and not _is_for_cuda_call(scan, node) for node in inside):
        return True
    if any(obstacles.needs_cuda_stack(scan, node) for node in inside):
        return False
    methods = set(map(ir.method_of, inside))
    if not test.is_of_machine:
        return "cpu" in methods or ("to" in methods and not sides.otherwise and "pin_memory" not in methods)
    if is_demanded or any(_does_other_work(scan, node) for node in inside):
        return True
    if type(holder) is ir.Choice:
        is_plain = ir.Call not in map(type, inside) and scan.taker(holder) != "torch.cuda.device"
        return is_plain and _is_setting(shapes.chosen_in(holder), holder.body)
    return any(sets_flag(scan, node) for node in shapes.inside([*sides.then, *sides.otherwise]))


def _is_for_cuda_call(scan: Scan, node: ir.Instruction) -> bool:
    """The device in `set_device(...)` places nothing."""
    calls = [each for each in node.ancestors if type(each) is ir.Call]
    return any(cuda_calls.is_cuda_only(scan, each) or scan.callee(each) in cuda.DEVICE_BLOCKS for each in calls)


def is_placement(scan: Scan, node: ir.Instruction) -> bool:
    if shapes.cuda_type(scan, node):
        return not legacy_types.is_only_compared(node)
    if scan.calls_helper(node, chooser.BEST_DEVICE):  # unless it stands in for a GPU's number
        return not (type(node.parent) is ir.Choice and node.parent.orelse is node)
    return shapes.is_cuda_move(scan, node) or spellings.names_device(scan, node)


def _does_other_work(scan: Scan, node: ir.Instruction) -> bool:
    """A call that is neither about CUDA nor a report may move something."""
    return type(node) is ir.Call and not (
        scan.calls_helper(node, chooser.BEST_DEVICE, chooser.CUDA_OR_CPU)
        or scan.callee(node).startswith(_CUDA_BUSINESS)
        or cuda_calls.is_cuda_only(scan, node)
        or shapes.is_reported(scan, node)
    )


def sets_flag(scan: Scan, node: ir.Instruction) -> bool:
    match node:
        case ir.Assign([target, *_], None, ir.Instruction() as value):
            is_of_torch = scan.callee(value).startswith("torch.cuda.") or scan.qualified(target).startswith("torch.")
            return not is_of_torch and _is_setting(value, value)
    return type(node) is ir.Return and ir.is_const(node.value, True, False)


def _is_setting(whole: ir.Instruction, value: ir.Instruction) -> bool:
    """By the name that the whole gets, or because the value is a flag's."""
    names = set(shapes.receiving_names(whole)) - {"map_location"}
    is_named = any(conventions.gpu_polarity(name) or conventions.names_device(name) for name in names)
    return is_named or ir.is_const(value, True, False)


def _tests_other_family(test: ir.Instruction) -> bool:
    words = (shapes.text_of(node) or ir.last_name(node) for node in test.descendants)
    return any(not _OTHER_FAMILIES.isdisjoint(word.lower().split("_")) for word in words)


def _chain(holder: ir.Instruction) -> Iterator[ir.Instruction]:
    """The tests that make one choice with this one: those of its `elif`s, and of the `if`s next to it."""
    while isinstance(holder.parent, ir.If | ir.Choice) and holder.parent.orelse is holder:
        holder = holder.parent
    block = branches.siblings(holder) if type(holder) is ir.If else [holder]
    for each in block[max(block.index(holder) - 1, 0) : block.index(holder) + 2]:
        head = each if each is holder or _only_chooses(each) else None
        while isinstance(head, branches.Branching):
            yield head.test
            head = getattr(head, "orelse", None)


def _only_chooses(statement: ir.Instruction) -> bool:
    match statement:
        case ir.If(body=ir.Block([ir.Assign(annotation=None) | ir.Return() as only])):
            return any(shapes.text_of(each) in _OTHER_FAMILIES for each in only.descendants)
    return False
