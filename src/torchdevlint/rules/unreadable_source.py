from collections.abc import Iterator

from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Event
from torchdevlint.findings import Severity
from torchdevlint.rules.registry import Report, rule


@rule("TDL001", Severity.ERROR)
def unreadable_source(event: Event, facts: FileFacts) -> Iterator[Report]:
    """A file cannot be decoded or parsed, or is past a limit.

    The message names the cause, and the other files are still checked. A file that can hold no tensors is
    not parsed, so its syntax errors are not reported. A notebook's cell that does not parse is only a note.
    """
    # Reported while the source is read, before there are any events.
    yield from ()
