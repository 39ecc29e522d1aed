from collections.abc import Iterator

from torchdevlint.domain.events import IgnoredDevice, Neglect
from torchdevlint.findings import Severity
from torchdevlint.rules.registry import Report, rule


@rule("TDL109", Severity.ERROR, IgnoredDevice)
def device_argument_ignored(event: IgnoredDevice) -> Iterator[Report]:
    """A `device` or `map_location` argument has no effect.

    It is never used by a function that makes or places tensors, or it is not handed to a callee that then picks its
    own, or it is given a boolean. Overrides, stubs and callbacks, whose signatures are fixed, are not reported.
    A parameter that is merely unused gives a warning.
    """
    if event.neglect is Neglect.UNUSED:
        picks_own = event.parameter is not None and event.parameter != event.site
        problem = "this picks a device although the" if picks_own else "the caller's choice is lost: the"
        message = f"{problem} `{event.name}` parameter is never used; use it or remove it"
        yield Report(event.site, message, severity=None if picks_own else Severity.WARNING)
    elif event.neglect is Neglect.BOOLEAN:
        message = f"{event.site.quoted} is a boolean where a {event.name} is expected; pass a device"
        yield Report(event.site, message)
    elif event.parameter:
        message = (
            f"`{event.name}` is not handed on, so the callee falls back to {event.parameter.quoted} "
            f"({event.parameter.where}); pass it"
        )
        yield Report(event.site, message, [(event.parameter, "this default applies")], cause=event.site)
