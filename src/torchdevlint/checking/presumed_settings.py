"""What is kept of an analysis that read YAML, whose values a user can override for any run."""

from collections.abc import Callable, Iterator

from torchdevlint.domain.devices import Presumption
from torchdevlint.findings import NOTES, UNREAD_YAML, Finding, Severity, Span
from torchdevlint.linker import Project, yaml_files


def judged(found: list[Finding], without: Callable[[], list[Finding]]) -> list[Finding]:
    """What is not also found `without` the YAML is a warning, and has no safe fix."""
    if all(each.code in NOTES for each in found):
        return found
    plain = {(each.code, each.span, each.cause): each for each in without()}
    return [
        each if each.code in NOTES else plain.get((each.code, each.span, each.cause)) or _presumed(each)
        for each in found
    ]


def _presumed(finding: Finding) -> Finding:
    others = (each for each in finding.presumptions if each != Presumption.ENTRY.value)
    return finding._replace(
        severity=Severity.WARNING,
        presumptions=(*others, Presumption.YAML.value),
        fix=finding.fix and finding.fix._replace(safe=False),
        imported=finding.imported and (finding.imported[0], _presumed(finding.imported[1])),
    )


def notes(project: Project, paths: list[str]) -> Iterator[Finding]:
    for path in paths:
        if reason := project.remembered(yaml_files.read, path)[1]:
            yield Finding(
                Span(1, 0, 1, 0), UNREAD_YAML, f"the settings in {path} were not read: {reason}", Severity.WARNING
            )
