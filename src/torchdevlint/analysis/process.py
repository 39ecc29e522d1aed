"""The process as a whole: whether CUDA has started, its environment, and calls that need a GPU."""

from __future__ import annotations

import re

import libcst as cst

from torchdevlint.analysis import guards, imports, joins, placement, statements
from torchdevlint.analysis.context import Context, Frame, Scope, handles
from torchdevlint.analysis.definitions import Deferred, ProjectModule
from torchdevlint.domain.conditions import atom
from torchdevlint.domain.events import CudaUse, DeprecatedUse, HiddenGpu, LateVisibility, RankAsDevice, StrayStream
from torchdevlint.domain.sites import Activation, Role, Site
from torchdevlint.domain.values import NONE, Call, Const, DeviceValue, Flag, GlobalRank, Mapping, Opaque, Value
from torchdevlint.findings import UnreadableSourceError
from torchdevlint.semantics import cuda
from torchdevlint.source import syntax

_STARTED, _VISIBLE = "started", "visible"
_VARIABLE = "CUDA_VISIBLE_DEVICES"
_DEEPEST_IMPORT = 3


def start_cuda(context: Context, site: Site) -> None:
    if _STARTED not in context.process:
        context.state.write(context.process, _STARTED, Const(True, site))


def started_at(context: Context) -> Site | None:
    return _site_in(context.process.get(_STARTED))


def _site_in(value: Value | None) -> Site | None:
    return next((option.site for option in joins.options(value or NONE) if type(option) is Const and option.site), None)


def synchronise(context: Context) -> None:
    for key in [key for key in context.process if isinstance(key, tuple) and key[0] == "copy"]:
        context.state.write(context.process, key, NONE)


@handles(*cuda.PROBES)
def _is_available(context: Context, call: Call) -> Value:
    context.frame.activation.probes = context.frame.activation.probes or call.site
    if call.name == "torch.cuda.is_available" and not context.signs.mention("PYTORCH_NVML_BASED_CUDA_CHECK"):
        start_cuda(context, call.site)
    return Flag(atom(call.name, gpu=1))


@handles(*cuda.DEVICE_COUNTS)
def _device_count(context: Context, call: Call) -> Value:
    return context.process.setdefault(call.name, Opaque("gpu_count"))


@handles(*cuda.MEMORY_COUNTERS)
def _memory_in_use(context: Context, call: Call) -> Value:
    return Opaque("gpu_memory")


def needs_cuda(context: Context, site: Site) -> None:
    context.emit(CudaUse(site, site, guards.is_guarded(context), is_placement=False))


@handles(*cuda.NEEDED_CUDA_ONCE)
def _needed_cuda_once(context: Context, call: Call) -> Value:
    context.emit(CudaUse(call.site, call.site, guards.is_guarded(context), False, only_in_old_releases=True))
    return Opaque("cuda_capability")


@handles(*cuda.NEEDS_CUDA, "torch.accelerator.synchronize")
def _needs_cuda(context: Context, call: Call) -> Value:
    name, given = call.name.rpartition(".")[2], call.get(0, "device")
    if "accelerator" not in call.name:
        needs_cuda(context, call.site)
        start_cuda(context, call.site)
    if name == "synchronize":
        synchronise(context)
    elif name == "set_device" and given:
        placement.ordinal_of(context, given.value, call.site)
    elif name == "current_device":
        context.survey.guarded_spellings.add(call.site.node)
        return DeviceValue(placement.accelerator(call.site))
    elif call.name in cuda.STREAMS and not call.arguments and (device := _given_device(context)):
        context.emit(StrayStream(call.site, device))
    return Opaque(name)


def _given_device(context: Context) -> str | None:
    """The device that this code was told to work on, if it was told one."""
    frame = context.frame
    if "device" in frame.parameters:
        return "device"
    held = getattr(frame.receiver, "cells", {}).get("device")
    anchors = [joins.device_of(option).anchor for option in joins.options(held)] if held else []
    return "self.device" if any(anchor and anchor.name == "device" for anchor in anchors) else None


def read_environment(key: Value | None, site: Site) -> Value:
    name = key.value if type(key) is Const and isinstance(key.value, str) else ""
    return GlobalRank(site) if name == "RANK" else Opaque(name)


@handles("os.getenv", "os.environ.get")
def _getenv(context: Context, call: Call) -> Value:
    return read_environment(call.value(0), call.site)


@handles("os.environ.setdefault", "os.putenv", "os.environ.update")
def _setenv(context: Context, call: Call) -> Value:
    first = call.value(0)
    if call.name.endswith("update"):
        value = call.value(None, _VARIABLE) or (first.cells.get(_VARIABLE) if type(first) is Mapping else None)
        if value:
            write_environment(context, Const(_VARIABLE), value, call.site)
    else:
        write_environment(context, first, Opaque() if "setdefault" in call.name else call.value(1) or NONE, call.site)
    return NONE


def write_environment(context: Context, key: Value | None, value: Value, site: Site) -> None:
    if type(key) is not Const or key.value != _VARIABLE:
        return
    started = started_at(context) or _started_by_import(context, context.survey.imports, set(), _DEEPEST_IMPORT)
    function = context.frame.function
    text = function.text if function else context.text[site.fragment.start :]
    is_repeat = started is not None and started.fragment is site.fragment and started.offsets > site.offsets
    if started and not is_repeat and not any(sign in text for sign in cuda.CHILD_PROCESS_SIGNS):
        context.emit(LateVisibility(site, started))
    listed = value.value if type(value) is Const and isinstance(value.value, str) else ""
    count = len(listed.split(",")) if re.fullmatch(r"\d+(, ?\d+)*", listed) and not started else None
    context.process.setdefault(_VISIBLE, NONE)
    context.state.write(context.process, _VISIBLE, Const(count, site))


def _started_by_import(context: Context, modules: list[Value], seen: set[str], depth: int) -> Site | None:
    """Run the top level of imported project modules, which is otherwise left until a name is read."""
    if context.frame.activation.entry.role is not Role.SCRIPT or not depth:
        return None
    for deferred in list(modules):
        module = deferred.force() if type(deferred) is Deferred else deferred
        scope = imports.scope_of(context, module) if type(module) is ProjectModule else None
        if scope is None or scope.file is context.checked.file or scope.file.path in seen:
            continue
        seen.add(scope.file.path)
        activation = Activation(context.checked, "", Role.SCRIPT, None)
        frame = Frame(Scope(scope.file), activation, context.frame.fragment)
        with context.detached(frame):
            try:
                for piece in scope.file.pieces:
                    statements.run_piece(context, piece)
            except UnreadableSourceError:
                continue
            started = started_at(context) or _started_by_import(context, context.survey.imports, seen, depth - 1)
        if started:
            return started
    return None


def check_visible(context: Context, ordinal: int, site: Site) -> None:
    limit = context.process.get(_VISIBLE)
    if type(limit) is Const and limit.value and limit.site and ordinal >= limit.value:
        if not any("device_count" in syntax.code_of(test) for test in context.tests):
            context.emit(HiddenGpu(site, ordinal, limit.value, limit.site))


def note_rank_as_device(context: Context, rank: GlobalRank, site: Site) -> None:
    if not context.signs.mention(*cuda.SINGLE_NODE_SIGNS):
        context.emit(RankAsDevice(site, rank.site))


def note_option(context: Context, call: Call) -> None:
    """`parser.add_argument(...)`."""
    flags = [str(getattr(value, "value", "")) for value, _ in call.positional]
    name = call.constant(None, "dest") or max(flags, key=len, default="").lstrip("-").replace("-", "_")
    context.survey.option_defaults[name] = call.value(None, "default") or NONE


def note_deprecated(context: Context, name: str, node: cst.Attribute) -> None:
    context.emit(DeprecatedUse(context.site(node), name, *cuda.DEPRECATED[name]))


def note_deprecated_call(context: Context, name: str, call: Call) -> None:
    """The call of a deprecated name, however it was imported."""
    node = call.site.node
    if isinstance(node, cst.Call):
        context.emit(
            DeprecatedUse(
                call.site.at(node.func), name, *cuda.DEPRECATED[name], call=call.site, by_position=bool(call.positional)
            )
        )
