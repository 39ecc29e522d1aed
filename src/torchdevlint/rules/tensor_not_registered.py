from collections.abc import Iterator

from torchdevlint.codemods.changes import RegisterBuffer, remedy
from torchdevlint.domain.devices import Cause
from torchdevlint.domain.events import Meeting
from torchdevlint.findings import Severity
from torchdevlint.rules._meetings import meeting_steps, name_of, whereabouts
from torchdevlint.rules.registry import Report, rule


@rule("TDL104", Severity.ERROR, Meeting)
def tensor_not_registered(meeting: Meeting) -> Iterator[Report]:
    """A plain tensor attribute of a module meets an input or a parameter.

    `Module.to` moves parameters and buffers, and leaves other attributes on the CPU. Nothing is reported when the
    tensor is moved where it is used, or when the class overrides `to`, `cuda` or `_apply`.

    The fix registers a buffer with `persistent=False`, so that checkpoints keep their keys. It is unsafe when the
    attribute is also used on the CPU or assigned again, or when the file casts a module, as `.half()` does: a buffer
    would be cast too.
    """
    origin = meeting.stray.device.origin
    if origin is None or origin.cause is not Cause.ATTRIBUTE:
        return
    fix = None
    if origin.statement:
        change = RegisterBuffer(origin.site.at(origin.statement), origin.site)
        fix = remedy("Register it as a buffer", change, safe=meeting.registering_is_safe)
    message = (
        f"{origin.site.quoted} is a plain attribute ({origin.site.where}), so it stays on the CPU, but meets "
        f"{name_of(meeting.other)}, which {whereabouts(meeting.other.device)}; "
        "use `register_buffer(..., persistent=False)`"
    )
    yield Report(meeting.site, message, meeting_steps(meeting, "`Module.to` leaves this behind"), fix, origin.site)
