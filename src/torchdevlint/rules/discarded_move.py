from torchdevlint.domain.devices import Presumption
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.tensors import Move, TensorRole
from torchdevlint.findings import wording
from torchdevlint.fixes.codemods.changes import AssignBack, Surround, remedy
from torchdevlint.fixes.proofs import data_uses, moves
from torchdevlint.rules.registry import ERROR, WARNING, Report, Reports, presuming, rule


@rule("TDL101", ERROR)
def discarded_move(move: Move, facts: FileFacts) -> Reports:
    """A tensor is moved and the result is dropped.

    Modules, tokenizer output and PyG batches move in place, but a tensor stays where it was and `.to()` returns a
    copy. A copy that is bound only to a loop's variable is lost in the same way. An unknown receiver gives a
    warning if it goes on to be used as data, and never as a module or a bundle, unless one of the project's classes
    that is no model moves in place by a method of that name. Nothing is reported when the tensor is on that device
    already, or goes on to serve where a CPU tensor may, such as an index, and to no mismatch.

    The fix assigns the copy back. It is safe when the unmoved tensor, if it is used at all, goes on to meet an operand
    on that very device, and is no leaf that wants its gradient. A move that also casts gets no fix, since the cast
    never applied, and neither does one whose model stays on the CPU.
    """
    if not (move.bound_to_loop_variable or move.discarded):
        return
    is_presumed = not move.moves_tensor
    if is_presumed and not (move.discarded and move.site.is_checked and data_uses.was_meant_for_tensor(move)):
        return
    if move.discarded and moves.is_made_up_for(move):
        return
    name = move.receiver.quoted
    if move.bound_to_loop_variable:
        message = f"the moved copy of {name} is bound only to the loop's variable; store it back in the container"
        yield Report(move.site, message)
    elif not move.is_probe and not moves.is_harmless(move, facts):
        role, fix = getattr(move.value, "role", None), None
        advice = "assign the result"
        if role is TensorRole.PARAMETER:
            advice = "move the module that owns it"
        elif moves.is_needed_on_cpu(move, facts):
            advice = "assign the result, and move what it meets too"
        elif moves.would_lose_the_copy(move):
            advice = "store it back in the container"
            if entry := moves.entry_of(move):
                fix = remedy("Store it back", Surround(move.site, f"{entry[1]} = "))
        else:
            fix = remedy("Assign the result", AssignBack(move.site))
        if fix := fix if move.can_assign else None:
            fix = fix._replace(safe=role is not TensorRole.LEAF and moves.assigning_is_safe(move, facts))
        message, severity = wording.DISCARDED_MOVE.format(name=name, advice=advice), None
        if is_presumed:
            message = f"{name} is used as data, so it is presumably a tensor, whose moved copy is discarded; {advice}"
            severity = WARNING
        report = Report(
            move.site, message, remedy=fix, cause=move.site, yields_to_others=is_presumed, severity=severity
        )
        yield presuming(report, Presumption.READ if move.is_unread else None)
