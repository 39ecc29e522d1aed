"""The fix that the rules about traced code share."""

from torchdevlint import ir
from torchdevlint.domain.events import TracedPlacement
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Site
from torchdevlint.fixes.codemods import changes
from torchdevlint.fixes.proofs import devices, traces
from torchdevlint.semantics.operators import EXACT_FACTORIES, NEW_METHODS

_TYPE_AS = "Follow the input with `type_as`"


def follow_input(placement: TracedPlacement, facts: FileFacts) -> changes.Remedy | None:
    """`type_as` and `new_*` record no device. They copy the dtype too, so the tensor's own is passed along."""

    like, site, move = placement.like, placement.site, placement.move
    if like is None or not site.is_checked:
        return None
    if not ("." in like or devices.looks_like_tensor(like, site) or placement.from_tensor):
        return None
    safe = traces.following_is_safe(site, like, placement.trace.site)
    if move:
        dtype = traces.dtype_of(move.receiver)
        if not move.only_device or ir.dotted(move.receiver.node) == like or dtype is None:
            return None
        return changes.remedy(_TYPE_AS, changes.ReplaceMethodCall(site, f".type_as({like}.to({dtype}))"), safe=safe)
    if (device := placement.device_argument) is None:
        return None
    fix = new_like(site, like, device)
    # The CPU fills these with the very same values.
    if fix is None and traces.factory_name(site) in EXACT_FACTORIES and (dtype := traces.dtype_of(site)):
        edits = changes.DropArgument(site, device), changes.Surround(site, "", f".type_as({like}.to({dtype}))")
        fix = changes.remedy(_TYPE_AS, *edits)
    return fix and fix._replace(safe=safe)


def new_like(factory: Site, like: str | None, device: Site | None = None) -> changes.Remedy | None:
    name, dtype = traces.factory_name(factory), traces.dtype_of(factory)
    has_dtype = traces.names_dtype(factory)
    if like is None or name not in NEW_METHODS or not (has_dtype or dtype):
        return None
    method = f"{like}.new_{name}"
    edits: list[changes.Change] = [changes.ReplaceCallee(factory, method)]
    if device:
        edits.append(changes.DropArgument(factory, device))
    if dtype and not has_dtype:
        edits.append(changes.AddKeyword(factory, "dtype", dtype))
    return changes.remedy(f"Use `{method}`", *edits)
