from collections.abc import Iterator

from torchdevlint.domain.events import IgnoredDevice, Neglect
from torchdevlint.findings import Severity
from torchdevlint.rules.registry import Report, rule


@rule("TDL109", Severity.ERROR, IgnoredDevice)
def device_argument_ignored(event: IgnoredDevice) -> Iterator[Report]:
    """A `device` or `map_location` argument has no effect.

    It is never used by a function that makes or places tensors, or it is not handed to a callee that then picks its
    own, or it is given a boolean. Overrides, stubs and callbacks, whose signatures are fixed, are not reported.
    """
    if event.neglect is Neglect.UNUSED:
        message = f"`{event.name}` is never used, so the caller's choice is ignored; use it or remove it"
        yield Report(event.site, message)
    elif event.neglect is Neglect.BOOLEAN:
        message = f"{event.site.quoted} is a boolean where a {event.name} is expected; pass a device"
        yield Report(event.site, message)
    elif event.callee:
        message = (
            f"`{event.name}` is not handed on, so the callee falls back to {event.callee.quoted} "
            f"({event.callee.where}); pass it"
        )
        yield Report(event.site, message, [(event.callee, "this default applies")], cause=event.site)
