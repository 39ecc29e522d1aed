from collections.abc import Iterator

from torchdevlint.codemods.changes import AddKeyword, Remedy, ReplaceCallee, remedy
from torchdevlint.domain.devices import Cause, Kind
from torchdevlint.domain.events import Meeting
from torchdevlint.domain.sites import Site, blame
from torchdevlint.findings import Severity
from torchdevlint.rules._meetings import follows_caller, meeting_steps, move_at_use, name_of, whereabouts
from torchdevlint.rules.registry import Report, rule
from torchdevlint.semantics.operators import NEW_METHODS


@rule("TDL103", Severity.ERROR, Meeting)
def cpu_tensor_meets_input(meeting: Meeting) -> Iterator[Report]:
    """A tensor made without a device meets one that follows the caller or the module.

    Factories, legacy constructors and `from_numpy` give CPU tensors, so the code works on a laptop and fails once its
    input is on a GPU. An argument counts as possibly on a GPU in a `forward`, a loss, a training step or another
    method of a module, and in a function that itself deals in devices. Datasets and collate functions are exempt.

    The fix passes `device=` to the factory, or moves the tensor where it is used. It is safe when the device is
    surely the other operand's: wherever the code worked, that was the CPU. In traced code, where `device=` would be
    frozen, it is `x.new_*`, which is unsafe because it also copies the dtype.
    """
    origin = meeting.stray.device.origin
    if origin is None or meeting.stray.device.kind is not Kind.HOST or not follows_caller(meeting):
        return
    site, fix = blame(origin.site, meeting.site), move_at_use(meeting, safe=True)
    device = meeting.device_here if site is meeting.site else None
    advice = f"move it with `.to({device})`" if device else "create it on that device"
    if origin.cause is Cause.LEGACY_CAST:
        advice = "cast with `.float()` or `.to(dtype)`, which keep the device"
    elif meeting.traced:
        advice, fix = "make it with `new_*` or `*_like`, which a trace does not freeze", _new_like(meeting, origin.site)
    elif meeting.device_at_origin and not origin.used_on_host:
        advice = f"pass `device={meeting.device_at_origin}`"
        fix = remedy(
            f"Pass `device={meeting.device_at_origin}`",
            AddKeyword(origin.site, "device", meeting.device_at_origin),
            safe=meeting.origin_is_certain,
        )
    if site is not meeting.site and fix and fix.changes[0][0] is not origin.site:
        fix = None
    made = "is cast to a CPU type" if origin.cause is Cause.LEGACY_CAST else "is made on the CPU"
    inside = "" if site is meeting.site and site.is_checked else f" at {meeting.site.where}"
    other = meeting.other
    follows = whereabouts(other.device) if other.device.kind is Kind.FOLLOWS else "follows the `device` argument"
    message = (
        f"{name_of(meeting.stray)} {made} ({origin.site.where}) but meets {name_of(other)}{inside}, "
        f"which {follows}; {advice}"
    )
    yield Report(site, message, meeting_steps(meeting, f"this {made}"), fix, origin.site)


def _new_like(meeting: Meeting, factory: Site) -> Remedy | None:
    name = factory.code.partition("(")[0].rpartition(".")[2]
    if name not in NEW_METHODS or meeting.follows_at_origin is None:
        return None
    method = f"{meeting.follows_at_origin}.new_{name}"
    return remedy(f"Use `{method}`", ReplaceCallee(factory, method))
