from torchdevlint.domain.sites import Event
from torchdevlint.rules.registry import WARNING, Reports, rule


@rule("TDL906", WARNING)
def unused_suppression(event: Event) -> Reports:
    """A `noqa` comment names a TDL code that hides nothing, or that does not exist.

    It would hide a later fault on that line. A code whose rule did not run is not reported, and neither is a bare
    `noqa`, which may serve another linter.

    The fix removes the code, and with the last code the comment.
    """
    # Reported where comments are read, after the other rules have spoken.
    yield from ()
