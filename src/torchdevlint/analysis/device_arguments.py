"""`device` and `map_location` parameters that have no effect."""

from __future__ import annotations

import re

import libcst as cst

from torchdevlint.analysis import classes
from torchdevlint.analysis.context import Context, Frame
from torchdevlint.analysis.definitions import Function
from torchdevlint.domain.events import IgnoredDevice, Load, Neglect
from torchdevlint.domain.sites import Site
from torchdevlint.domain.values import Call
from torchdevlint.semantics import conventions
from torchdevlint.source import syntax

_NAMES = (*conventions.DEVICE_PARAMETERS, *conventions.GPU_FLAG_PARAMETERS)
_PICKS_A_DEVICE = re.compile(r"cuda\.is_available\(|\.cuda\(|[\"']cuda(:\d)?[\"']")
_MAKES_TENSORS = re.compile(r"\btorch\.(zeros|ones|empty|full|rand|randn|arange|tensor|eye|linspace|from_numpy)\(")
_LOOP = re.compile(r"\n\s*for .*:")
_TEXT = re.compile(r"(?s)\"\"\".*?\"\"\"|'''.*?'''|#[^\n]*")


def check_used(context: Context, frame: Frame) -> None:
    function = frame.function
    if function is None or not isinstance(function.node, cst.FunctionDef):
        return
    for parameter in syntax.parameters(function.node):
        name = parameter.name.value
        if name not in conventions.DEVICE_PARAMETERS or name in frame.read_names:
            continue
        body = _TEXT.sub("", syntax.code_of(function.node.body))
        if re.search(rf"(?<![.\w]){name}\b(?!=[^=])|locals\(\)", body) or _has_fixed_signature(context, function):
            continue
        # A load without `map_location` is reported by its own rule.
        loads = [
            event for event in context.events if isinstance(event, Load) and event.site.activation is frame.activation
        ]
        follows_tensors = re.search(r"\.device\b|_like\(|\.new_|\.type_as\(", body) is not None
        # What a function with a loop makes is mostly a tally, which is at home on the CPU.
        builds = _MAKES_TENSORS.search(body) and not follows_tensors and not _LOOP.search(body)
        places = _PICKS_A_DEVICE.search(body) or builds
        matters = places or (name == "map_location" and loads)
        if matters and (frame.activation.probes or all(load.remapped for load in loads)):
            declared = Site(parameter.name, frame.fragment, frame.activation)
            context.emit(IgnoredDevice(frame.activation.probes or declared, Neglect.UNUSED, name, declared))


def _has_fixed_signature(context: Context, function: Function) -> bool:
    if function.nested or not function.is_transparent or function.decorators & {"abstractmethod", "override"}:
        return True
    if function.name.startswith("test") or "device" in function.name:
        return True
    if function.owner is None:
        return (
            re.search(rf"\b{function.name}\b(?!\()", _TEXT.sub("", context.text).replace(f'"{function.name}"', ""))
            is not None
        )
    if function.name == "__init__":
        return False
    lineage = classes.lineage(context, function.owner)
    siblings = len(re.findall(rf"\bdef {function.name}\(", context.text)) > 1
    return siblings or lineage.has_unknown_base or lineage.method(function.name, after=function.owner) is not None


def check_forwarded(context: Context, callee: Function, call: Call, *, bound: bool) -> None:
    """The caller was given a device, and the callee picks its own because it is not handed on."""
    frame = context.frame
    if frame.activation.call is not None or frame.function is None or call.more_keywords or call.more_positional:
        return
    for name in _NAMES:
        own = _own_setting(frame, name)
        if own is None or name in call.keywords or name not in callee.text:
            continue
        for index, parameter in enumerate(syntax.parameters(callee.node)):
            omitted = index - bound >= len(call.positional) or parameter in callee.node.params.kwonly_params
            if parameter.name.value == name and omitted and parameter.default and _picks_own(callee, parameter):
                where = Site(parameter.default, callee.fragment, frame.activation)
                context.emit(IgnoredDevice(call.site, Neglect.NOT_FORWARDED, own, where))


def _own_setting(frame: Frame, name: str) -> str | None:
    if name in frame.parameters:
        return name
    cells = getattr(frame.receiver, "cells", {})
    has_property = getattr(getattr(frame.receiver, "cls", None), "lineage", None)
    if name == "device" and (name in cells or (has_property and has_property.defines(name))):
        return "self.device"
    return None


def _picks_own(callee: Function, parameter: cst.Param) -> bool:
    assert parameter.default is not None
    default, name = syntax.code_of(parameter.default), parameter.name.value
    if name in conventions.GPU_FLAG_PARAMETERS:
        return default in ("True", "False") and re.search(rf"\.{name} = {name}\b|if {name}\b", callee.text) is not None
    if "cuda" in default or "auto" in default:
        return re.search(rf"\.to\(|= ?{name}\b|self\.{name}\b", callee.text) is not None
    return default == "None" and re.search(rf"{name} is None:\s+{name} = [^\n]*cuda", callee.text) is not None
