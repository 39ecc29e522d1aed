"""The fix that the rules about traced code share."""

from torchdevlint import ir
from torchdevlint.domain.events import TracedPlacement
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Site
from torchdevlint.fixes.codemods.changes import (
    AddKeyword,
    Change,
    DropArgument,
    Remedy,
    ReplaceCallee,
    ReplaceMethodCall,
    Surround,
    remedy,
)
from torchdevlint.fixes.proofs import devices, traces
from torchdevlint.semantics.operators import EXACT_FACTORIES, NEW_METHODS


def follow_input(placement: TracedPlacement, facts: FileFacts) -> Remedy | None:
    """`type_as` and `new_*` record no device. They copy the dtype too, so the tensor's own is passed along."""

    like, site, move = placement.like, placement.site, placement.move
    if (
        like is None
        or not site.is_checked
        or not ("." in like or devices.looks_like_tensor(like, site) or placement.from_tensor)
    ):
        return None
    safe = traces.following_is_safe(site, like, placement.trace.site, facts)
    if move:
        dtype = traces.dtype_of(move.receiver)
        if not move.only_device or ir.dotted(move.receiver.node) == like or dtype is None:
            return None
        return remedy(
            "Follow the input with `type_as`", ReplaceMethodCall(site, f".type_as({like}.to({dtype}))"), safe=safe
        )
    if (device := placement.device_argument) is None:
        return None
    fix = new_like(site, like, device)
    # The CPU fills these with the very same values.
    if fix is None and traces.factory_name(site) in EXACT_FACTORIES and (dtype := traces.dtype_of(site)):
        changes = DropArgument(site, device), Surround(site, "", f".type_as({like}.to({dtype}))")
        fix = remedy("Follow the input with `type_as`", *changes)
    return fix and fix._replace(safe=safe)


def new_like(factory: Site, like: str | None, device: Site | None = None) -> Remedy | None:
    name, dtype = traces.factory_name(factory), traces.dtype_of(factory)
    has_dtype = traces.names_dtype(factory)
    if like is None or name not in NEW_METHODS or not (has_dtype or dtype):
        return None
    method = f"{like}.new_{name}"
    changes: list[Change] = [ReplaceCallee(factory, method)]
    if device:
        changes.append(DropArgument(factory, device))
    if dtype and not has_dtype:
        changes.append(AddKeyword(factory, "dtype", dtype))
    return remedy(f"Use `{method}`", *changes)
