from collections.abc import Iterator

from torchdevlint.codemods.changes import ReplaceMethodCall, remedy
from torchdevlint.domain.devices import Kind, Verdict
from torchdevlint.domain.events import HiddenGpu, Meeting, StrayStream
from torchdevlint.domain.sites import Site, blame
from torchdevlint.findings import Severity
from torchdevlint.rules._meetings import meeting_steps, move_at_use, name_of, whereabouts
from torchdevlint.rules.registry import Report, rule


@rule("TDL108", Severity.ERROR, Meeting, HiddenGpu, StrayStream)
def wrong_gpu(event: Meeting | HiddenGpu | StrayStream) -> Iterator[Report]:
    """A tensor or stream goes to one particular GPU, while the work may be on another.

    Bare `.cuda()` means the current GPU, not the input's. The same holds for a CUDA stream that is made without the
    device that the code was given. An index past `CUDA_VISIBLE_DEVICES` names no GPU at all. Nothing is reported in a
    file that sets the current device.

    The fix moves the tensor to the other operand's device. It is safe when that operand is in scope there.
    """
    if isinstance(event, HiddenGpu):
        message = (
            f"GPU {event.ordinal} does not exist: `CUDA_VISIBLE_DEVICES` ({event.limited.where}) leaves "
            f"{event.visible}, numbered from 0; use an index below {event.visible}"
        )
        yield Report(event.site, message, [(event.limited, "limits the GPUs")], cause=event.site)
    elif isinstance(event, StrayStream):
        message = (
            f"{event.site.quoted} belongs to the current GPU, not to `{event.device}`; pass `device={event.device}`"
        )
        yield Report(event.site, message)
    elif (origin := event.stray.device.origin) and event.stray.device.kind is not Kind.HOST:
        yield _on_another_gpu(event, origin.site)


def _on_another_gpu(meeting: Meeting, placed: Site) -> Report:
    stray, device = meeting.stray, meeting.device_here
    fix = move_at_use(meeting, safe=meeting.verdict is Verdict.MAYBE_OTHER_GPU)
    if meeting.device_at_origin and placed.code.endswith(".cuda()"):
        suffix = f".to({meeting.device_at_origin})"
        fix = remedy(f"Use `{suffix}`", ReplaceMethodCall(placed, suffix), safe=meeting.origin_is_certain)
    state = f"goes to the current GPU ({placed.where})" if stray.device.ordinal is None else whereabouts(stray.device)
    advice = f"use `.to({device})`" if device else "move it to that device"
    message = f"{name_of(stray)} {state} but meets {name_of(meeting.other)}, which {whereabouts(meeting.other.device)}"
    return Report(
        blame(placed, meeting.site), f"{message}; {advice}", meeting_steps(meeting, "placed here"), fix, placed
    )
