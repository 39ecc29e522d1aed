"""The fix that the rules about traced code share."""

from torchdevlint.codemods.changes import DropArgument, Remedy, ReplaceCallee, ReplaceMethodCall, remedy
from torchdevlint.domain.events import TracedPlacement
from torchdevlint.semantics.operators import NEW_METHODS


def follow_input(placement: TracedPlacement) -> Remedy | None:
    """`type_as` and `new_*` record no device. They also copy the dtype, which makes this unsafe."""
    like = placement.like
    if like is None:
        return None
    if placement.move:
        if not placement.move.only_device or placement.move.receiver.code == like:
            return None
        return remedy(f"Use `.type_as({like})`", ReplaceMethodCall(placement.site, f".type_as({like})"))
    if placement.factory not in NEW_METHODS or placement.device_argument is None:
        return None
    method = f"{like}.new_{placement.factory}"
    changes = ReplaceCallee(placement.site, method), DropArgument(placement.site, placement.device_argument)
    return remedy(f"Use `{method}`", *changes)
