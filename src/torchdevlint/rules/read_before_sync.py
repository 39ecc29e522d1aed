from torchdevlint.domain.events import EarlyRead
from torchdevlint.fixes.codemods.changes import DropArgument, remedy
from torchdevlint.fixes.proofs import moves
from torchdevlint.rules.registry import ERROR, Report, Reports, rule


@rule("TDL502", ERROR)
def read_before_sync(read: EarlyRead) -> Reports:
    """A `non_blocking=True` copy to the CPU is read before anything waits for it.

    The call returns before the data arrives, so the read may see garbage. Copies to a GPU are ordered by the stream
    and are fine.

    The fix drops `non_blocking`. It is safe for a known tensor: the copy then waits.
    """
    copy = read.copy.site
    fix = remedy("Drop `non_blocking`", DropArgument(copy, read.flag), safe=moves.waiting_is_safe(read.copy, read.flag))
    message = (
        f"this copy to the CPU is read ({read.site.where}) before it is sure to have arrived; "
        "drop `non_blocking=True`, or synchronise first"
    )
    yield Report(copy, message, [(copy, "the copy starts"), (read.site, "and is read")], fix)
