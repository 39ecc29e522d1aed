"""`autocast` and `GradScaler`.

A project that needed CUDA keeps both on the CPU, in CUDA's dtype. One that ran there keeps them off, as they were.
"""

from torchdevlint import ir
from torchdevlint.fixes.codemods.changes import AddFirstArgument, AddKeyword, Change, Replace, ReplaceCallee, Surround
from torchdevlint.fixes.proofs import lookups
from torchdevlint.porting import shapes
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import cuda

_SCALER = ("init_scale", "growth_factor", "backoff_factor", "growth_interval", "enabled")
_PARAMETERS = {
    **dict.fromkeys(cuda.OLD_AUTOCASTS, ("enabled", "dtype", "cache_enabled")),
    **dict.fromkeys(cuda.AUTOCASTS, ("device_type", "dtype", "enabled", "cache_enabled")),
    **dict.fromkeys(cuda.OLD_SCALERS, _SCALER),
    **dict.fromkeys(cuda.SCALERS, ("device", *_SCALER)),
}
_NEW_SCALER = "torch.amp.GradScaler"
_SUCCESSORS = dict.fromkeys(cuda.OLD_AUTOCASTS, "torch.autocast") | dict.fromkeys(cuda.OLD_SCALERS, _NEW_SCALER)
_CUDAS_DTYPE = 'torch.get_autocast_dtype("cuda")'  # the CPU's own is bfloat16
_RECURRENT = ("LSTM", "LSTMCell", "GRUCell", "RNNCell")
_SWITCHED_OFF = "is switched off without CUDA", "use `torch.amp` with the device's type"


def read(scan: Scan, node: ir.Instruction) -> Place | None:
    name, callee = scan.qualified(node), scan.callee(node)
    if scan.taker(node) == "builtins.isinstance":
        return scan.adjust(node, Replace(scan.site(node), _NEW_SCALER)) if name in cuda.OLD_SCALERS else None
    if name in _PARAMETERS and _is_handed_on(node) and (name in _SUCCESSORS or scan.program.needs_cuda):
        return scan.obstacle(node, *_SWITCHED_OFF)
    if (callee or name) in cuda.CUSTOM_AUTOCASTS and node in getattr(node.parent, "decorators", ()):
        kind = node.keywords.get("device_type") if type(node) is ir.Call else None
        return scan.obstacle(node, *_SWITCHED_OFF) if kind is None or shapes.is_cuda_name(kind) else None
    if type(node) is not ir.Call:
        return None
    if callee == "torch.is_autocast_enabled" and not node.args:  # it asks about CUDA's
        return scan.adjust(node, AddFirstArgument(scan.site(node), scan.best_device))
    asks_for_cuda = callee == "torch.get_autocast_dtype" and any(map(shapes.is_cuda_name, node.descendants))
    # As the `dtype` of an `autocast`, CUDA's is the right answer.
    if callee == "torch.get_autocast_gpu_dtype" or (asks_for_cuda and scan.taker(node) not in _PARAMETERS):
        return scan.doubt(node, "answers for CUDA alone", "ask for the device's type")
    return _construction(scan, node, callee) if callee in _PARAMETERS else None


def _construction(scan: Scan, call: ir.Call, callee: str) -> Place | None:
    site, by_position = scan.site(call), dict(zip(_PARAMETERS[callee], call.positional, strict=False))
    given = by_position | call.keywords
    device, enabled = given.get("device_type") or given.get("device"), given.get("enabled")
    named = list(filter(shapes.is_cuda_name, shapes.options(device))) if device else []
    is_scaler = callee in cuda.OLD_SCALERS | cuda.SCALERS
    is_kept = scan.program.needs_cuda if is_scaler else keeps_autocast(scan)
    lacks_dtype = "dtype" not in given and not ir.is_const(enabled, False) and not shapes.is_spread(call)
    added = {"dtype": _CUDAS_DTYPE} if lacks_dtype and is_kept and callee in cuda.AUTOCASTS else {}
    if device and not named:
        is_chosen = not shapes.text_of(device)
        return scan.adjust(call, AddKeyword(site, "dtype", _CUDAS_DTYPE)) if added and is_chosen else None
    if shapes.is_spread(call):
        return scan.obstacle(call, *_SWITCHED_OFF) if named or callee in _SUCCESSORS else None
    changes: list[Change] = [ReplaceCallee(site, _SUCCESSORS[callee])] if callee in _SUCCESSORS else []
    changes += (Replace(site.at(each), scan.best_device) for each in named)
    changes += [] if named else [AddFirstArgument(site, scan.best_device)]
    if callee in cuda.OLD_AUTOCASTS:
        changes += (Surround(site.at(value), f"{name}=") for name, value in by_position.items())
        added |= {"dtype": "torch.float16"} if lacks_dtype else {}  # its successor would take that of a block around it
    if not is_kept and named in ([], [device]) and (is_scaler or not _is_relied_on(scan, given.get("dtype"))):
        changes += _only_with_accelerator(scan, enabled) if enabled else []
        added |= {} if enabled else {"enabled": scan.has_accelerator}
    if not call.args:  # they follow the device, which is added too
        return scan.rewrite(call, *changes, AddFirstArgument(site, "".join(f", {key}={added[key]}" for key in added)))
    return scan.rewrite(call, *changes, *(AddKeyword(site, name, value) for name, value in added.items()))


def keeps_autocast(scan: Scan) -> bool:
    """On the CPU. Most have no LSTM in half precision."""
    return scan.program.runs_only_on_cuda and not any(scan.program.named(lookups.mentions, name) for name in _RECURRENT)


def _is_handed_on(node: ir.Instruction) -> bool:
    """Under another name, as a base class, or to `partial`, where its arguments are out of sight."""
    value = shapes.chosen_in(node)
    is_base = value in getattr(value.parent, "bases", ())
    return bool(ir.targets_of(value)) or type(value.parent) is ir.Argument or is_base


def _is_relied_on(scan: Scan, dtype: ir.Instruction | None) -> bool:
    """A file that makes such tensors of its own needs the block to mix them with its others."""
    is_bfloat = dtype and scan.qualified(dtype) == "torch.bfloat16"
    names = ["bfloat16"] if is_bfloat else ["half", "float16"] if scan.program.needs_cuda else []
    made = (each for name in names for each in scan.file.attributes(name))
    return any(scan.taker(each) not in _PARAMETERS for each in made if ir.call_of(each) or type(each.parent) is ir.Call)


def _only_with_accelerator(scan: Scan, enabled: ir.Instruction) -> list[Change]:
    if ir.is_const(enabled, False) or shapes.asks_for_gpu(scan, enabled):
        return []
    if ir.is_const(enabled, True):
        return [Replace(scan.site(enabled), scan.has_accelerator)]
    is_loose = isinstance(enabled, ir.Choice | ir.Logic | ir.Lambda | ir.Walrus)
    return [Surround(scan.site(enabled), f"{scan.has_accelerator} and {'(' * is_loose}", ")" * is_loose)]
