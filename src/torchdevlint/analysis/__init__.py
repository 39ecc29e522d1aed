"""The flow-sensitive LibCST visitor: one file in, events out.

It interprets the file's top level, then each function and method on unknown arguments, and follows calls into the
project within a budget of steps.
"""

from __future__ import annotations

from torchdevlint.analysis import entries, library_calls, verdicts  # noqa: F401  (the last registers its handlers)
from torchdevlint.analysis.context import Context
from torchdevlint.domain.events import Event
from torchdevlint.domain.sites import Checked
from torchdevlint.findings import UnreadableSourceError
from torchdevlint.source.project import Project


def analyse(checked: Checked, project: Project) -> tuple[list[Event], list[UnreadableSourceError]]:
    """The file's events, and the statements that could not be parsed."""
    context = Context(checked, project)
    entries.run_file(context)
    return verdicts.conclude(context), context.unreadable
