from collections.abc import Iterator

from torchdevlint.codemods.changes import AssignBack, remedy
from torchdevlint.domain.events import Move
from torchdevlint.domain.values import TensorRole
from torchdevlint.findings import Severity
from torchdevlint.rules.registry import Report, rule


@rule("TDL101", Severity.ERROR, Move, all_callers=True)
def discarded_move(move: Move) -> Iterator[Report]:
    """A tensor is moved and the result is dropped.

    Modules, tokenizer output and PyG batches move in place, but a tensor stays where it was and `.to()` returns a
    copy. A copy that is bound only to a loop's variable is lost in the same way. Nothing is reported unless the
    receiver is known to be a tensor. It is also silent when the tensor is on that device already, or goes on to serve
    where a CPU tensor may, such as an index, and to no mismatch.

    The fix assigns the copy back. It is safe when the unmoved tensor goes straight on to the crash that the move was
    meant to prevent; otherwise later code may need the tensor where it was.
    """
    if not move.is_tensor or not (move.bound_to_loop_variable or move.discarded):
        return
    name = move.receiver.quoted
    if move.bound_to_loop_variable:
        message = f"the moved copy of {name} is bound only to the loop's variable; store it back in the container"
        yield Report(move.site, message)
    elif move.discarded and not move.is_probe and not move.is_harmless:
        is_parameter = getattr(move.value, "role", None) is TensorRole.PARAMETER
        fix = None if is_parameter else remedy("Assign the result", AssignBack(move.site), safe=move.proven_needed)
        advice = "move the module that owns it" if is_parameter else "assign the result"
        yield Report(move.site, f"the moved copy of {name} is discarded; {advice}", remedy=fix, cause=move.site)
