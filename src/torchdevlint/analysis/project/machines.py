"""Which machines the programs that use a file provide for. A hazard needs one on which it happens."""

from __future__ import annotations

from collections.abc import Iterator

from torchdevlint import ir
from torchdevlint.linker import Project
from torchdevlint.semantics import conventions, cuda, libraries

_OF_DEVICES = ("cuda", "device", "gpu", "DataParallel", *cuda.ACCELERATORS, *libraries.PLACING_FRAMEWORKS)


def has_programs(project: Project, file: ir.File) -> bool:
    """Whether the project itself runs this file, and nobody else does."""
    return bool(project.callers(file.path) or _imports_own_code(project, file)) and not project.is_exported(file)


def _imports_own_code(project: Project, file: ir.File) -> bool:
    is_script = any(ir.is_under_main_guard(each.node) for each in file.usage.calls)
    return is_script and any(project.modules.find(each.module, each.level, file.path) for each in file.usage.imports)


def stays_on_cpu(project: Project, file: ir.File) -> bool:
    is_plain = file.names.isdisjoint(_OF_DEVICES) and has_programs(project, file)
    return is_plain and not project.files_naming(*_OF_DEVICES, near=file)


def is_for_cuda_alone(project: Project, file: ir.File) -> bool:
    """Other files of its programs put things on CUDA, and none chooses or tests a device."""
    if _chooses_device(file) or not has_programs(project, file):
        return False
    others = [each for each in project.files_naming(*_OF_DEVICES, near=file) if each is not file]
    return not any(map(_chooses_device, others)) and any("cuda" in each.names for each in others)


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
    others = (each for each in setters if not conventions.names_test_file(each.path))
    return file.usage.calls_any(cuda.DEFAULT_DEVICE_SETTERS) or any(True for each in others for _ in _defaults(each))


def _defaults(file: ir.File) -> Iterator[ir.Call]:
    for call in (each.node for each in file.usage.calls if ir.name_of(each.node) in cuda.DEFAULT_DEVICE_SETTERS):
        is_of_host = "cpu" in call.usage.strings or any(ir.qualified(each).count(".") == 1 for each in call.positional)
        if not is_of_host and not ir.is_const(next(iter(call.positional), None), None):
            yield call
