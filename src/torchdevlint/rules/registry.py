"""How a rule is declared, and what it gives back."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar, get_args

from torchdevlint.domain.devices import Presumption
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Event, Site
from torchdevlint.findings import Severity
from torchdevlint.fixes.codemods.changes import Remedy

ERROR, WARNING = Severity.ERROR, Severity.WARNING
_Check = TypeVar("_Check", bound=Callable[..., Iterable["Report"]])


class Report(NamedTuple):
    """Of the reports that share a `cause`, one is shown: the one that `yields_to_others` least."""

    site: Site
    message: str
    steps: Sequence[tuple[Site, str]] = ()
    remedy: Remedy | None = None
    cause: Site | None = None
    yields_to_others: int = 0
    severity: Severity | None = None  # where it differs from the rule's
    line_to_change: Site | None = None  # where that is not `site`; it decides which file gets the finding
    presumptions: tuple[str, ...] = ()


Reports = Iterator[Report]
_OF_USERS = (Presumption.CALLERS, Presumption.GPU_USE, Presumption.OTHER_MACHINES, Presumption.SEVERAL_GPUS)


def presuming(report: Report, presumption: Presumption | None) -> Report:
    """A presumption makes it a warning, which says what it presumes."""
    if presumption is None:
        return report
    report = report._replace(presumptions=(*report.presumptions, presumption.value), severity=WARNING)
    if presumption in _OF_USERS:
        return report  # these only say who will meet the fault
    return report._replace(yields_to_others=1)


class Rule(NamedTuple):
    code: str
    name: str
    severity: Severity
    summary: str
    explanation: str
    reads: tuple[type[Event], ...]
    check: Callable[[Any, FileFacts], Iterable[Report]]

    @property
    def opt_in(self) -> bool:
        return self.code.startswith("TDL9")


REGISTERED: dict[str, Rule] = {}


def rule(code: str, severity: Severity) -> Callable[[_Check], _Check]:
    """Declare a rule. The function's name is the rule's, and its docstring is the rule's documentation.

    It gets each event of the types in its first annotation, and the file's facts if it has a second parameter.
    """

    def register(check: _Check) -> _Check:
        if code in REGISTERED:
            raise ValueError(f"{code} is already the code of {REGISTERED[code].name}")
        summary, _, explanation = inspect.cleandoc(check.__doc__ or "").partition("\n\n")
        first, *more = inspect.signature(check).parameters.values()
        name, reads = check.__name__.replace("_", "-"), get_args(first.annotation) or (first.annotation,)
        reader = check if more else lambda event, facts: check(event)
        REGISTERED[code] = Rule(code, name, severity, summary, explanation, reads, reader)
        return check

    return register
