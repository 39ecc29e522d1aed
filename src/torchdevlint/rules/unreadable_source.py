from torchdevlint.domain.sites import Event
from torchdevlint.rules.registry import ERROR, Reports, rule


@rule("TDL001", ERROR)
def unreadable_source(event: Event) -> Reports:
    """A file cannot be decoded or parsed, or is past a limit.

    The message names the cause, and the other files are still checked. A file that can hold no tensors is
    not parsed, so its syntax errors are not reported. A notebook's cell that does not parse is only a note.
    """
    # Reported while the source is read, before there are any events.
    yield from ()
