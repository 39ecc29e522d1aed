from torchdevlint import ir
from torchdevlint.domain import signs
from torchdevlint.domain.events import LateMove
from torchdevlint.domain.facts import FileFacts
from torchdevlint.rules._optimizers import move_first, strands_state
from torchdevlint.rules.registry import WARNING, Report, Reports, rule
from torchdevlint.semantics import layers


@rule("TDL201", WARNING)
def optimizer_before_move(move: LateMove, facts: FileFacts) -> Reports:
    """The model moves after its optimizer is built.

    This runs today with SGD or Adam, because a move keeps the same parameter objects. It breaks once optimizer state
    is restored before the move, and on XLA or the meta device. A cast, or a move after training, is not reported,
    nor is code that moves the optimizer's state as well or builds the optimizer again, nor an installable package that
    moves its caller's model while torch's optimizer for it has no state yet, nor an object's own `to` or `cuda` that is
    called before it has.

    The fix moves the model first. It is safe when the code in between only builds or restores optimizers,
    schedulers and losses. A move that an exit above it guards gets no fix.
    """
    if move.after_training or move.is_rebuilt or strands_state(move, facts):
        return
    if any(signs.places_optimizer_state(file.usage) for file in (facts.modules if move.state else [move.site.file])):
        return
    is_callers = move.optimizer.file is not move.site.file and move.site.project.is_exported(move.site.file)
    if is_callers and not move.state and ir.callee(move.optimizer.node).startswith("torch.optim."):
        return
    if not move.state and move.site.activation.name in layers.MOVE_METHODS:
        return  # its callers decide when that is
    fix = move_first(move)
    message = (
        f"the model moves after its optimizer is built ({move.optimizer.where}), which breaks once optimizer state "
        "exists before the move; move the model first"
    )
    yield Report(move.site, message, [(move.optimizer, "the optimizer is built"), (move.site, "the model moves")], fix)
