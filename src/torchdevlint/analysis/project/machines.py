"""Which machines the programs that use a file provide for. A hazard needs one on which it happens."""

from __future__ import annotations

from collections.abc import Iterator
from os.path import commonpath

from torchdevlint import ir
from torchdevlint.analysis.project import reach
from torchdevlint.domain import signs
from torchdevlint.ir import branches
from torchdevlint.linker import Project, names, values
from torchdevlint.semantics import conventions, cuda, libraries

_OF_DEVICES = ("cuda", "device", "gpu", "DataParallel", *cuda.ACCELERATORS, *libraries.PLACING_FRAMEWORKS)


def stays_on_cpu(project: Project, file: ir.File) -> bool:
    files = project.each_naming(*_OF_DEVICES, near=file)
    return reach.has_programs(project, file) and not any(map(_may_leave_cpu, files))


def is_library_for_gpus(project: Project, file: ir.File) -> bool:
    """Others install it, and some program that it is part of may use a GPU."""
    return project.is_exported(file) and any(map(_may_leave_cpu, project.each_naming(*_OF_DEVICES, near=file)))


@ir.remembered
def _may_leave_cpu(file: ir.File) -> bool:
    """A device that is only handed on, or read from a tensor, has to start somewhere else."""
    settings = (each for each in file.attributes("device") if ir.dotted(each.value) != "self")
    is_set = any(conventions.names_settings(ir.last_name(each.value)) for each in settings)
    is_named = "device" in file.usage.called or any("device" in each for each in file.usage.strings)
    return is_set or is_named or not file.names.isdisjoint(set(_OF_DEVICES) - {"device"})


def is_reached_without_cuda(project: Project, node: ir.Instruction) -> bool:
    """Some program that chooses its device, or never names CUDA, gets here with no test of it and no need for it."""

    def is_barred(place: ir.Instruction) -> bool:
        blocks = (each for each in place.ancestors if type(each) is ir.Block)
        return place is not node and (any(side for _, side in _tests_over(place)) or any(map(_needs_cuda, blocks)))

    def may_lack_cuda(start: ir.File) -> bool:
        files = project.files_naming(*_OF_DEVICES, near=start)
        others = [each for each in files if each is not node.file]
        imported = (project.modules.find(each.module, each.level, start.path) for each in start.usage.imports)
        paths = {each.path for each in imported if each}
        if any(_needs_cuda(each.body) for each in others if each.path in paths):
            return False
        return any(map(_chooses_device, files)) or not any("cuda" in each.names for each in others)

    users = names.references(project, node.function) if node.function else []
    if users and all(any(side for _, side in _tests_over(each)) for each in users):
        return False
    is_alone = not reach.has_programs(project, node.file)
    return any(is_alone or may_lack_cuda(each) for each in reach.starts(project, node, is_barred))


@ir.remembered
def _needs_cuda(node: ir.Instruction) -> bool:
    """It cannot end well without. In a file with a CPU fallback, a placement is a fault and no such sign."""
    match node:
        case ir.Assert(test) | ir.If(ir.Unary("not", test), ir.Block([*_, ir.Raise()])):
            if ir.callee(test) == "torch.cuda.is_available":
                return True
    if type(node) is ir.If:
        return node.orelse is not None and _needs_cuda(node.body) and _needs_cuda(node.orelse)
    if ir.method_of(node) == "cuda" or (ir.method_of(node) == "to" and any(map(_names_cuda, node.descendants[-1:]))):
        return not ("cpu" in node.file.usage.strings and _chooses_device(node.file))
    may_be_skipped = isinstance(node, ir.Routine | ir.Class | ir.Choice | ir.Logic | ir.Try)
    return not may_be_skipped and any(map(_needs_cuda, node.operands))


def _names_cuda(node: ir.Instruction) -> bool:
    return ir.method_of(node) == "cuda" or (ir.string_of(node) or "").partition(":")[0] == "cuda"


def _tests_over(node: ir.Instruction) -> Iterator[tuple[ir.Instruction, bool]]:
    """The tests of GPUs that have a known result here."""
    tests = (each for each in branches.conditions(node) if signs.asks_for_gpu(each[0].usage))
    return ((test, side is not (conventions.gpu_polarity(ir.last_name(test)) < 0)) for test, side in tests)


def insists_on_cuda(file: ir.File) -> bool:
    """Its tests lead to CUDA either way: `if not x.is_cuda: x = x.cuda()`, or a flag with CUDA on both sides."""
    tests = [pair for each in file.instructions if _names_cuda(each) for pair in _tests_over(each)]
    sides = {(ir.shape_of(test), side) for test, side in tests}
    sides |= {(ir.shape_of(test), True) for test, _ in tests if ir.last_name(test) in ("is_cuda", "isinstance")}
    is_two_sided = ((ir.shape_of(test), not side) in sides for test, side in tests)
    return bool(tests) and all(is_two_sided) and "is_available" not in file.usage.called


def has_one_gpu(project: Project, file: ir.File) -> bool:
    return (reach.has_programs(project, file) or reach.is_lone_script(project, file)) and not any(
        map(_may_name_a_gpu, project.each_naming(*_OF_DEVICES, near=file))
    )


@ir.remembered
def _may_name_a_gpu(file: ir.File) -> bool:
    """It gives a device by a number, by a string with one, or by a setting."""
    calls = (each.node for each in file.usage.calls if ir.name_of(each.node) in ("cuda", "device", "set_device"))
    is_computed = any(
        not each.value.usage.strings & {"cuda", "cuda:0", "cpu", "mps"} for call in calls for each in call.args
    )
    is_numbered = any(each.startswith("cuda:") and each != "cuda:0" for each in file.usage.strings)
    is_set = any(conventions.names_device(each.lstrip("-")) for each in file.usage.strings)
    return is_computed or is_numbered or is_set or signs.is_distributed(file.usage)


@ir.remembered
def _chooses_device(file: ir.File) -> bool:
    def chooses(test: ir.Instruction) -> bool:
        names = (path.rpartition(".")[2] for path in test.usage.paths)
        return "is_available" in test.usage.called or any(abs(conventions.gpu_polarity(each)) == 1 for each in names)

    options = (each.label.lstrip("-") for each in file.usage.calls if each.path.endswith("add_argument"))
    tests = (each.test for each in file.instructions if isinstance(each, ir.If | ir.Choice))
    return any(map(conventions.names_device, options)) or any(map(chooses, tests))


def sets_default_device(project: Project, file: ir.File) -> bool:
    """This file does, or one in the same program names a device for it. A test speaks only for itself."""
    setters = project.files_naming(*cuda.DEFAULT_DEVICE_SETTERS, near=file, surely=True)
    others = [each for each in setters if not conventions.names_test_file(each.path)]
    if others and project.is_exported(file):  # an example or a fixture speaks for one of a library's many users
        others = [each for each in others if project.modules.package(commonpath([each.path, file.path])).path]
    return file.usage.calls_any(cuda.DEFAULT_DEVICE_SETTERS) or any(any(_defaults(project, each)) for each in others)


def runs_without_default_device(project: Project, function: ir.Function) -> bool:
    """Another program may set one, but a program that uses a GPU gets here without."""
    starts = reach.starts(project, function.body, lambda _: False)
    return any(_may_leave_cpu(each) and not project.remembered(sets_default_device, each) for each in starts)


def _defaults(project: Project, file: ir.File) -> Iterator[ir.Call]:
    for call in (each.node for each in file.usage.calls if ir.name_of(each.node) in cuda.DEFAULT_DEVICE_SETTERS):
        named = (ir.string_of(each) or ir.qualified(each) for each in call.positional)
        is_of_host = "cpu" in call.usage.strings or any(each.count(".") == 1 for each in named)  # `torch.FloatTensor`
        given = [value for each in call.positional[:1] for value in values.sources(project, each) or [each]]
        is_kept = (ir.is_const(each, None) or ir.name_of(each) in ("type", "get_default_device") for each in given)
        if not is_of_host and not (given and all(is_kept)):  # a worker may be handed the default that is in force
            yield call
