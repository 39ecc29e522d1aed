from torchdevlint.domain.events import BoundForward, ReplicaWrite
from torchdevlint.domain.facts import FileFacts
from torchdevlint.findings import wording
from torchdevlint.fixes.codemods.changes import Append, remedy
from torchdevlint.fixes.proofs import replicas
from torchdevlint.rules.registry import ERROR, WARNING, Report, Reports, rule


@rule("TDL401", ERROR)
def state_lost_in_replica(event: ReplicaWrite | BoundForward, facts: FileFacts) -> Reports:
    """`forward` rebinds state in a model that DataParallel wraps.

    With several GPUs each call runs on fresh shallow copies, so the new value is lost. In-place updates of buffers
    and shared containers survive, and DistributedDataParallel makes no copies. A cache, or a value that only the same
    call reads, is fine. With no reader in view the write is presumably for one elsewhere, and gives a warning.

    For the same reason, a `forward` that is a stored bound method keeps calling the original, on the first GPU.

    The fix writes a buffer through `.data`, so that the first replica's value survives, as BatchNorm's does. It is safe
    when nothing keeps the old tensor. Other state has no fix: each replica has its own, and `forward` must return it.
    """
    if isinstance(event, BoundForward):
        message = (
            "a stored bound `forward` stays with the original submodule, so DataParallel replicas all run on the "
            "first GPU; define `forward` as a method"
        )
        yield Report(event.site, message)
        return
    steps = [(event.wrap, "the model is wrapped"), (event.site, "written on a replica")]
    steps += [(event.read, "the old value is read")] if event.read else []
    where = "" if event.site.is_checked else f" ({event.site.where})"
    presumption = ", presumably for a reader in another file" if event.is_presumed else ""
    message = wording.LOST_IN_REPLICA.format(
        name=event.site.quoted + where, wrapped=event.wrap.where, presumption=presumption
    )
    fix = None
    if replicas.rebinds_buffer(event):
        safe = replicas.writing_through_is_safe(event)
        fix = remedy("Write through `.data`", Append(event.site, ".data"), safe=safe)
    yield Report(event.site, message, steps, fix, event.site, severity=WARNING if event.is_presumed else None)
