from torchdevlint.domain.events import LateMove
from torchdevlint.domain.facts import FileFacts
from torchdevlint.findings import wording
from torchdevlint.rules._optimizers import move_first, strands_state
from torchdevlint.rules.registry import ERROR, Report, Reports, rule


@rule("TDL202", ERROR)
def optimizer_state_left_behind(move: LateMove, facts: FileFacts) -> Reports:
    """The optimizer has state on the CPU when the model moves, and then takes a step.

    Adagrad makes its state when it is built, `load_state_dict` puts state beside the parameters as they are at that
    point, and a step makes state too. Moving back, reloading, or moving the state by hand all cure it.

    The fix moves the model first. It is safe when the code in between only builds or restores optimizers,
    schedulers and losses. A move that an exit above it guards gets no fix.
    """
    if not (move.state and move.step and strands_state(move, facts)):
        return
    fix = move_first(move)
    steps = [(move.state, "state is made on the CPU"), (move.site, "the model moves"), (move.step, "this step fails")]
    message = wording.STATE_LEFT_BEHIND.format(state=move.state.where, step=move.step.where)
    yield Report(move.site, message, steps, fix)
