"""The fix that the rules about hard-coded CUDA share."""

from torchdevlint.domain.events import CudaUse
from torchdevlint.fixes.codemods.changes import Remedy, Replace, ReplaceMethodCall, remedy
from torchdevlint.fixes.proofs import devices, lookups


def device_in_scope(use: CudaUse) -> str | None:
    device = use.spelled.activation.device_in_scope
    if use.meets_argument and device == "device" and not use.move:
        return None  # CUDA is that very parameter's default
    if not (device and use.spelled.is_checked and devices.is_available(device, use.spelled)):
        return None
    return None if devices.is_several(device, use.spelled) else device


def use_device_in_scope(use: CudaUse) -> Remedy | None:
    device = device_in_scope(use)
    if device is None or not use.is_placement or use.from_default or use.is_setting:
        return None
    if use.spelled.node is use.site.node:
        move = ReplaceMethodCall(use.site, f".to({device})")
        return remedy(f"Use `{device}`", move) if lookups.is_bare_cuda(use.site.node) else None
    is_argument = use.site.node.holds(use.spelled.node) and not use.spelled.name.endswith("Tensor")
    return remedy(f"Use `{device}`", Replace(use.spelled, device)) if is_argument else None
