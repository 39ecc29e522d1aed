"""What the rules about optimizers share."""

from torchdevlint import proofs
from torchdevlint.codemods.changes import Hoist, Remedy, remedy
from torchdevlint.domain.events import LateMove
from torchdevlint.domain.facts import FileFacts
from torchdevlint.semantics import signs


def move_first(move: LateMove) -> Remedy | None:
    if move.reorder is None or not move.site.is_checked or not proofs.reordering.can_hoist(move):
        return None
    return remedy("Move the model first", Hoist(*move.reorder), safe=proofs.reordering.hoisting_is_safe(move))


def strands_state(move: LateMove, facts: FileFacts) -> bool:
    """Whether a step follows on state that was left on the CPU."""
    return bool(move.state and move.step) and not any(signs.moves_optimizer_state(file.index) for file in facts.modules)
