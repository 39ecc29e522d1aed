from collections.abc import Iterator

from torchdevlint.domain.devices import Cause, Kind
from torchdevlint.domain.events import Meeting
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import blame
from torchdevlint.findings import Severity, wording
from torchdevlint.fixes.proofs import guesses, meetings
from torchdevlint.rules._meetings import (
    advice_for,
    follows_caller,
    meeting_steps,
    name_of,
    place,
    whereabouts,
)
from torchdevlint.rules._traces import new_like
from torchdevlint.rules.registry import Report, presuming, rule


@rule("TDL103", Severity.ERROR, Meeting)
def cpu_tensor_meets_input(meeting: Meeting, facts: FileFacts) -> Iterator[Report]:
    """A tensor made without a device meets one that follows the caller or the module.

    Factories, legacy constructors and `from_numpy` give CPU tensors, so the code works on a laptop and fails once its
    input is on a GPU. An argument counts as possibly on a GPU in a `forward`, a loss, a training step or another
    method of a module, and in a function that itself deals in devices. Datasets and collate functions are exempt.

    The fix passes `device=` to the factory, or moves the tensor where it is used. It is safe when the code names the
    other operand's device or shows it to be a tensor: wherever the code worked, the two were on one device. In traced
    code, where `device=` would be frozen, the fix is `x.new_*`, and unsafe.
    """
    origin = meeting.stray.device.origin
    if origin is None or meeting.stray.device.kind is not Kind.HOST or not follows_caller(meeting):
        return
    site, fix = blame(origin.site, meeting.site), None
    made, advice = wording.MADE_ON_CPU
    if meeting.traced:
        advice = "make it with `new_*` or `*_like`, which a trace does not freeze"
        fix = new_like(origin.site, guesses.likely_tensor_at_origin(meeting))
    else:
        proved = meetings.proved(meeting, facts)
        if placements := proved or (guesses.likely(meeting) if site is meeting.site else []):
            advice, fix = advice_for(placements[0]), place(placements, safe=bool(proved))
    if origin.cause is Cause.LEGACY_CAST:
        made, advice = wording.CAST_TO_CPU
    inside = "" if site is meeting.site and site.is_checked else f" at {meeting.site.where}"
    other = meeting.other
    follows = whereabouts(other.device) if other.device.kind is Kind.FOLLOWS else "follows the `device` argument"
    message = wording.MEETING.format(
        stray=name_of(meeting.stray),
        state=made,
        born=origin.site.where,
        other=name_of(other),
        inside=inside,
        whereabouts=follows,
        advice=advice,
    )
    yield presuming(
        Report(site, message, meeting_steps(meeting, f"this {made}"), fix, origin.site), meeting.presumption
    )
