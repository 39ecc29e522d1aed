"""What the rules about optimizers share."""

from torchdevlint.domain import signs
from torchdevlint.domain.events import LateMove
from torchdevlint.domain.facts import FileFacts
from torchdevlint.fixes.codemods.changes import Hoist, Remedy, remedy
from torchdevlint.fixes.proofs import reordering


def move_first(move: LateMove) -> Remedy | None:
    if (plan := reordering.reorder(move)) is None:
        return None
    changes = (Hoist(statement, plan.before) for statement in plan.hoisted)
    return remedy("Move the model first", *changes, safe=reordering.hoisting_is_safe(move, plan))


def strands_state(move: LateMove, facts: FileFacts) -> bool:
    """Whether a step follows on state that was left on the CPU."""
    return bool(move.state and move.step) and not any(signs.moves_optimizer_state(file.usage) for file in facts.modules)
