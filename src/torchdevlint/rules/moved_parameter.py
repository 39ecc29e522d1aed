from torchdevlint.domain.events import LostLeaf
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.tensors import Move
from torchdevlint.findings import wording
from torchdevlint.fixes.codemods.changes import AddKeyword, MoveInside, Remedy, ReplaceMethodCall, remedy
from torchdevlint.fixes.proofs import members
from torchdevlint.rules.registry import ERROR, Report, Reports, rule


@rule("TDL203", ERROR)
def moved_parameter(event: LostLeaf, facts: FileFacts) -> Reports:
    """A moved copy stands where the trainable tensor was meant to.

    `nn.Parameter(t).to(device)` gives a plain tensor unless the move does nothing, so the module registers it on the
    CPU and silently does not train it on a GPU. A moved `requires_grad` tensor gets no `.grad`, and an
    optimizer refuses it. A parameter with `requires_grad=False` is not reported.

    The fix moves the data inside the parameter. It is unsafe: on a GPU the parameter then trains and is saved.
    """
    move = event.move
    if event.in_optimizer:
        message = wording.COPY_IN_OPTIMIZER.format(name=move.receiver.quoted, moved=move.site.where)
        steps = [(move.site, "this copy gets no gradient")]
        yield Report(event.site, message, steps, _create_on_device(move), move.site)
    elif event.grad_is_read:
        if "retain_grad" not in facts.usage.called:
            message = wording.COPY_WITHOUT_GRAD.format(name=event.site.quoted, moved=move.site.where)
            yield Report(
                event.site, message, [(move.site, "this copy gets no gradient")], _create_on_device(move), move.site
            )
    else:
        message = wording.COPY_OF_PARAMETER.format(name=event.site.quoted)
        is_fixable = move.only_device and members.is_assigned_once(event.site)
        is_fixable &= "load_state_dict" not in facts.usage.called  # a checkpoint from a GPU lacks the key
        fix = remedy("Move the data instead", MoveInside(move.site)) if is_fixable else None
        yield Report(event.site, message, (), fix, move.site)


def _create_on_device(move: Move) -> Remedy | None:
    if move.factory is None or move.device_argument is None or not move.only_device:
        return None
    changes = AddKeyword(move.factory, "device", move.device_argument.code), ReplaceMethodCall(move.site, "")
    return remedy("Create it on the device", *changes)
