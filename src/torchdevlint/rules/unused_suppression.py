from collections.abc import Iterator

from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Event
from torchdevlint.findings import Severity
from torchdevlint.rules.registry import Report, rule


@rule("TDL906", Severity.WARNING)
def unused_suppression(event: Event, facts: FileFacts) -> Iterator[Report]:
    """A `noqa` comment names a TDL code that hides nothing, or that does not exist.

    It would hide a later fault on that line. A code whose rule did not run is not reported, and neither is a bare
    `noqa`, which may serve another linter.

    The fix removes the code, and with the last code the comment.
    """
    # Reported where comments are read, after the other rules have spoken.
    yield from ()
