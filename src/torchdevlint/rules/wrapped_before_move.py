from torchdevlint.domain.devices import Presumption
from torchdevlint.domain.events import HostModelWrapped
from torchdevlint.findings import wording
from torchdevlint.fixes.codemods.changes import Append, remedy
from torchdevlint.fixes.proofs import wrappers
from torchdevlint.rules.registry import ERROR, Report, Reports, presuming, rule


@rule("TDL404", ERROR)
def wrapped_before_move(event: HostModelWrapped) -> Reports:
    """DistributedDataParallel gets `device_ids` and a model that is still on the CPU.

    Unlike DataParallel it never moves the model, and its constructor raises. A model from an unknown factory gives a
    warning.

    The fix moves the model first. It is safe, since the call could not have worked, unless its error is caught.
    """
    fix = None
    if device := wrappers.only_device(event):
        safe = wrappers.moving_is_safe(event)
        fix = remedy("Move the model first", Append(event.model, f".to({device})"), safe=safe)
    message = wording.WRAPPED_ON_CPU.format(name=event.model.quoted, built=event.built.where)
    steps = [(event.built, "built on the CPU"), (event.site, "this raises")]
    yield presuming(
        Report(event.site, message, steps, fix, event.built), Presumption.MODEL if event.is_presumed else None
    )
