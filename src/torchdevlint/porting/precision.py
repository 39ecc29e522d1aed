"""`autocast` and `GradScaler`."""

from __future__ import annotations

import libcst as cst

from torchdevlint.codemods.changes import AddFirstArgument, AddKeyword, Change, Replace, ReplaceCallee, Surround
from torchdevlint.porting import chooser, shapes
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import cuda
from torchdevlint.source import syntax

_OLD_PARAMETERS = ("enabled", "dtype", "cache_enabled")
_OLD_NAMES = cuda.OLD_AUTOCASTS | cuda.OLD_SCALERS
_LOOSE = (cst.IfExp, cst.BooleanOperation, cst.Lambda, cst.NamedExpr)


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    if type(node) is cst.Attribute and scan.flow.targets_of(node) and scan.qualified(node) in _OLD_NAMES:
        return _switched_off(scan, node)
    if type(node) is not cst.Call:
        return None
    callee, site = scan.callee(node), scan.site(node)
    changes: list[Change]
    if callee in _OLD_NAMES:
        if shapes.is_spread(node):
            return _switched_off(scan, node)
        changes = [AddFirstArgument(site, scan.best_device)]
        if callee in cuda.OLD_SCALERS:
            return scan.rewrite(node, ReplaceCallee(site, "torch.amp.GradScaler"), *changes)
        named = dict(zip(_OLD_PARAMETERS, syntax.positional(node), strict=False))
        changes += (Surround(site.at(value), f"{name}=") for name, value in named.items())
        settings = named | syntax.keywords(node)
        return scan.rewrite(
            node, ReplaceCallee(site, "torch.autocast"), *changes, *_settings(scan, node, settings, is_old=True)
        )
    if callee not in cuda.AUTOCASTS and callee not in cuda.SCALERS:
        return None
    device = shapes.argument(node, 0, "device_type", "device")
    if device is None and callee in cuda.SCALERS and not shapes.is_spread(node):
        return scan.rewrite(node, AddFirstArgument(site, scan.best_device))
    if device is None or not any(map(shapes.is_cuda_name, found := shapes.options(device))):
        return None
    changes = [Replace(site.at(each), scan.best_device) for each in found if shapes.is_cuda_name(each)]
    if callee in cuda.AUTOCASTS and found == [device] and not shapes.is_spread(node):
        settings = dict(zip(("dtype", "enabled"), syntax.positional(node)[1:], strict=False)) | syntax.keywords(node)
        changes += _settings(scan, node, settings, is_old=False)
    return scan.rewrite(node, *changes)


def _switched_off(scan: Scan, node: cst.CSTNode) -> Place:
    return scan.obstacle(node, "is switched off without CUDA", "use `torch.amp` with the device's type")


def _settings(scan: Scan, call: cst.Call, given: dict[str, cst.BaseExpression], *, is_old: bool) -> list[Change]:
    """Half precision stays off on the CPU, as it was: it is slow there, and NumPy refuses the CPU's own bfloat16."""
    enabled, dtype, site = given.get("enabled"), given.get("dtype"), scan.site(call)
    if syntax.dotted(enabled) == "False":
        return []
    test, changes = f"{scan.helper(chooser.HAS_ACCELERATOR)}()", list[Change]()
    added = {"dtype": "torch.float16"} if is_old and dtype is None else {}
    if dtype is None or scan.qualified(dtype) in ("torch.float16", "torch.half"):
        if enabled is None:
            added["enabled"] = test
        elif syntax.dotted(enabled) == "True":
            changes.append(Replace(site.at(enabled), test))
        elif scan.callee(enabled) != cuda.PROBE:
            is_loose = isinstance(enabled, _LOOSE)
            changes.append(Surround(site.at(enabled), f"{test} and {'(' * is_loose}", ")" * is_loose))
    if added and not call.args:  # they follow the device, which is added too
        return [AddFirstArgument(site, "".join(f", {name}={value}" for name, value in added.items()))]
    return [*changes, *(AddKeyword(site, name, value) for name, value in added.items())]
