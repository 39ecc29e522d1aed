"""The fix that the rules about hard-coded CUDA share."""

from torchdevlint.fixes import proofs
from torchdevlint.fixes.codemods.changes import Remedy, Replace, ReplaceMethodCall, remedy
from torchdevlint.domain.events import CudaUse


def device_in_scope(use: CudaUse) -> str | None:
    device = use.spelled.activation.device_in_scope
    if use.meets_argument and device == "device" and not use.move:
        return None  # CUDA is that very parameter's default
    if not (device and use.spelled.is_checked and proofs.devices.is_available(device, use.spelled)):
        return None
    return None if proofs.devices.is_several(device, use.spelled) else device


def use_device_in_scope(use: CudaUse) -> Remedy | None:
    from torchdevlint.source import syntax

    device = device_in_scope(use)
    if device is None or not use.is_placement or use.from_default or use.is_setting:
        return None
    title = f"Use `{device}`"
    if use.spelled.node is use.site.node:
        is_bare_move = syntax.method_of(use.site.node) == "cuda" and not getattr(use.site.node, "args", ())
        return remedy(title, ReplaceMethodCall(use.site, f".to({device})")) if is_bare_move else None
    (start, end), inside = use.site.offsets, use.spelled.fragment is use.site.fragment
    is_argument = inside and start <= use.spelled.offsets[0] < end and not use.spelled.name.endswith("Tensor")
    return remedy(title, Replace(use.spelled, device)) if is_argument else None
