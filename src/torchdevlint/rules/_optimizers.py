"""The fix that the rules about optimizers share."""

from torchdevlint import proofs
from torchdevlint.codemods.changes import Hoist, Remedy, remedy
from torchdevlint.domain.events import LateMove


def move_first(move: LateMove) -> Remedy | None:
    if move.reorder is None or not move.site.is_checked or not proofs.reordering.can_hoist(move):
        return None
    return remedy("Move the model first", Hoist(*move.reorder), safe=proofs.reordering.hoisting_is_safe(move))
