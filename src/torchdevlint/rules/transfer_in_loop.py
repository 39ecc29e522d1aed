from torchdevlint.domain.events import SyncInLoop
from torchdevlint.domain.tensors import Move
from torchdevlint.rules.registry import WARNING, Report, Reports, rule


@rule("TDL903", WARNING)
def transfer_in_loop(event: Move | SyncInLoop) -> Reports:
    """A loop repeats a transfer.

    The same tensor is moved in every pass, or an inner loop reads a GPU value with `.item()` or `.tolist()`, which
    waits for the GPU each time.
    """
    if not event.site.is_checked:
        return
    if isinstance(event, SyncInLoop):
        message = (
            f"`.{event.method}()` waits for the GPU in every pass of an inner loop; read the values once, after it"
        )
        yield Report(event.site, message)
    elif event.invariant_in and event.moves_tensor and not event.discarded:
        yield Report(event.site, f"{event.receiver.quoted} is copied again in every pass; move it before the loop")
