from torchdevlint.domain.devices import Cause, Kind
from torchdevlint.domain.events import Meeting
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import blame
from torchdevlint.findings import wording
from torchdevlint.fixes.proofs import guesses, meetings
from torchdevlint.rules._meetings import advice_for, follows_caller, place, report_stray, whereabouts
from torchdevlint.rules._traces import new_like
from torchdevlint.rules.registry import ERROR, Reports, rule


@rule("TDL103", ERROR)
def cpu_tensor_meets_input(meeting: Meeting, facts: FileFacts) -> Reports:
    """A tensor made without a device meets one that follows the caller or the module.

    Factories, legacy constructors and `from_numpy` give CPU tensors, so the code works on a laptop and fails once its
    input is on a GPU. An argument counts as possibly on a GPU in a `forward`, a loss, a training step or another
    method of a module, and in a function that itself deals in devices. In an installable package that uses GPUs, it is
    presumed of any public function that works on tensors alone. Datasets and collate functions are exempt.

    The fix passes `device=` to the factory, or moves the tensor where it is used. It is safe when the code names the
    other operand's device or shows it to be a tensor: wherever the code worked, the two were on one device. An operand
    that may be an array is asked with `getattr`. In traced code, where `device=` would be frozen, the fix is
    `x.new_*`, and unsafe.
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
    other = meeting.other.device
    follows = whereabouts(other) if other.kind is Kind.FOLLOWS else "follows the `device` argument"
    yield report_stray(meeting, site, origin.site, made, follows, advice, fix)
