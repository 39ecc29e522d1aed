"""`autocast` and `GradScaler`.

A project that needed CUDA keeps both on the CPU, in CUDA's dtype. One that ran there keeps them off, as they were.
"""

from __future__ import annotations

import libcst as cst

from torchdevlint.fixes.codemods.changes import AddFirstArgument, AddKeyword, Change, Replace, ReplaceCallee, Surround
from torchdevlint.porting import chooser, shapes
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import cuda
from torchdevlint.source import syntax

_SCALER = ("init_scale", "growth_factor", "backoff_factor", "growth_interval", "enabled")
_PARAMETERS = {
    **dict.fromkeys(cuda.OLD_AUTOCASTS, ("enabled", "dtype", "cache_enabled")),
    **dict.fromkeys(cuda.AUTOCASTS, ("device_type", "dtype", "enabled", "cache_enabled")),
    **dict.fromkeys(cuda.OLD_SCALERS, _SCALER),
    **dict.fromkeys(cuda.SCALERS, ("device", *_SCALER)),
}
_SUCCESSORS = dict.fromkeys(cuda.OLD_AUTOCASTS, "torch.autocast") | dict.fromkeys(
    cuda.OLD_SCALERS, "torch.amp.GradScaler"
)
_CUDAS_DTYPE = 'torch.get_autocast_dtype("cuda")'  # the CPU's own is bfloat16
_LOOSE = (cst.IfExp, cst.BooleanOperation, cst.Lambda, cst.NamedExpr)


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    if scan.callee(scan.flow.call_of(node)) == "builtins.isinstance":
        is_old = scan.qualified(node) in cuda.OLD_SCALERS
        return (
            scan.rewrite(node, Replace(scan.site(node), "torch.amp.GradScaler"), needs_cuda=False) if is_old else None
        )
    if syntax.is_path(node) and _is_handed_on(scan, node):
        return _switched_off(scan, node)
    if type(scan.flow.parents[node]) is cst.Decorator and (_named(scan, node) in cuda.CUSTOM_AUTOCASTS):
        return _switched_off(scan, node) if _is_for_cuda(node) else None
    callee = scan.callee(node)
    if callee == "torch.is_autocast_enabled" and type(node) is cst.Call and not node.args:  # it asks about CUDA's
        return scan.rewrite(node, AddFirstArgument(scan.site(node), scan.best_device), needs_cuda=False)
    if callee == "torch.get_autocast_gpu_dtype" or (callee == "torch.get_autocast_dtype" and _asks_inside(scan, node)):
        return scan.obstacle(node, "answers for CUDA alone", "ask for the device's type", needs_cuda=False)
    if type(node) is not cst.Call or callee not in _PARAMETERS:
        return None
    site, by_position = scan.site(node), dict(zip(_PARAMETERS[callee], syntax.positional(node), strict=False))
    given = by_position | syntax.keywords(node)
    device = given.get("device_type") or given.get("device")
    named = [each for each in shapes.options(device) if shapes.is_cuda_name(each)] if device else []
    habits, is_scaler = scan.survey.habits, callee in cuda.OLD_SCALERS | cuda.SCALERS
    # Most CPUs have no LSTM in half precision.
    is_kept = habits.needs_cuda if is_scaler else habits.runs_only_on_cuda and not habits.has_recurrent_layer
    lacks_dtype = is_kept and callee in cuda.AUTOCASTS and "dtype" not in given and not shapes.is_spread(node)
    if device and not named:
        if not lacks_dtype or shapes.text_of(device) or syntax.dotted(given.get("enabled")) == "False":
            return None
        return scan.rewrite(node, AddKeyword(site, "dtype", _CUDAS_DTYPE), needs_cuda=False)
    if shapes.is_spread(node):
        return _switched_off(scan, node) if named or callee in _SUCCESSORS else None
    changes: list[Change] = [ReplaceCallee(site, _SUCCESSORS[callee])] if callee in _SUCCESSORS else []
    changes += [Replace(site.at(each), scan.best_device) for each in named] or [
        AddFirstArgument(site, scan.best_device)
    ]
    added = {"dtype": _CUDAS_DTYPE} if lacks_dtype and syntax.dotted(given.get("enabled")) != "False" else {}
    if callee in cuda.OLD_AUTOCASTS:
        changes += (Surround(site.at(value), f"{name}=") for name, value in by_position.items())
        if "dtype" not in given and syntax.dotted(given.get("enabled")) != "False":
            added["dtype"] = "torch.float16"  # its successor would take that of a block around it
    if not is_kept and named in ([], [device]) and (is_scaler or not _is_relied_on(scan, given.get("dtype"))):
        if enabled := given.get("enabled"):
            changes += _only_with_accelerator(scan, enabled)
        else:
            added["enabled"] = f"{scan.helper(chooser.HAS_ACCELERATOR)}()"
    if not node.args:  # they follow the device, which is added too
        return scan.rewrite(
            node, *changes, AddFirstArgument(site, "".join(f", {name}={value}" for name, value in added.items()))
        )
    return scan.rewrite(node, *changes, *(AddKeyword(site, name, value) for name, value in added.items()))


def _is_handed_on(scan: Scan, node: cst.CSTNode) -> bool:
    """Under another name, as a base class, or to `partial`, where its arguments are out of sight."""
    value = shapes.chosen_in(scan, node)
    if not (scan.flow.targets_of(value) or type(scan.flow.parents[value]) is cst.Arg):
        return False
    return scan.qualified(node) in (_PARAMETERS if scan.survey.habits.needs_cuda else _SUCCESSORS)


def _asks_inside(scan: Scan, call: cst.CSTNode) -> bool:
    """As the `dtype` of an `autocast`, CUDA's is the right answer."""
    is_of_cuda = any(map(shapes.is_cuda_name, scan.inside([call])))
    return is_of_cuda and scan.callee(scan.flow.call_of(call)) not in _PARAMETERS


def _named(scan: Scan, decorator: cst.CSTNode) -> str:
    return scan.callee(decorator) or scan.qualified(decorator)


def _is_for_cuda(decorator: cst.CSTNode) -> bool:
    kind = shapes.argument(decorator, None, "device_type") if type(decorator) is cst.Call else None
    return kind is None or shapes.is_cuda_name(kind)


def _switched_off(scan: Scan, node: cst.CSTNode) -> Place:
    return scan.obstacle(node, "is switched off without CUDA", "use `torch.amp` with the device's type")


def _is_relied_on(scan: Scan, dtype: cst.CSTNode | None) -> bool:
    """A file that makes such tensors of its own needs the block to mix them with its others."""
    if dtype and scan.qualified(dtype) == "torch.bfloat16":
        made = scan.flow.attributes("bfloat16")
    else:
        made = (
            [*scan.flow.attributes("half"), *scan.flow.attributes("float16")] if scan.survey.habits.needs_cuda else []
        )
    casts = (each for each in made if scan.flow.call_of(each) or type(scan.flow.parents[each]) is cst.Call)
    return any(scan.callee(scan.flow.call_of(each)) not in _PARAMETERS for each in casts)


def _only_with_accelerator(scan: Scan, enabled: cst.BaseExpression) -> list[Change]:
    site, test = scan.site(enabled), f"{scan.helper(chooser.HAS_ACCELERATOR)}()"
    if (
        syntax.dotted(enabled) == "False"
        or scan.callee(enabled) == cuda.PROBE
        or scan.calls_helper(enabled, chooser.HAS_ACCELERATOR)
    ):
        return []
    if syntax.dotted(enabled) == "True":
        return [Replace(site, test)]
    is_loose = isinstance(enabled, _LOOSE)
    return [Surround(site, f"{test} and {'(' * is_loose}", ")" * is_loose)]
