"""A file's own findings and those that its callers leave to it, as one for each cause."""

from collections.abc import Iterable

from torchdevlint.checking.noqa import UNUSED
from torchdevlint.findings import Finding, Severity
from torchdevlint.source.text import LineTable


def merged(own: list[Finding], brought: list[Finding], lines: LineTable) -> list[Finding]:
    """What a caller proves beats what the file presumed on its own."""
    twins = {each.cause: each for each in brought}
    here = [each for each in own if not each.imported]
    causes, places = {each.cause for each in here}, _places(here)
    # Another rule's finding on the same place is news only as an error, and then stands for the file's warnings.
    new = [each for each in brought if each.cause not in causes and (_is_proved(each) or not _places([each]) & places)]
    outdone = _places(filter(_is_proved, new))
    silenced = [each for each in brought if each.suppressed]
    used = {each.span.line for each in silenced} | {lines.line_of(offset) for _, offset in _places(silenced)}

    def stays(finding: Finding) -> bool:
        if finding.code == UNUSED:
            return finding.span.line not in used
        return finding.severity is Severity.ERROR or not _places([finding]) & outdone

    return [*new, *(_confirmed(each, twins.get(each.cause)) for each in own if stays(each))]


def _confirmed(finding: Finding, twin: Finding | None) -> Finding:
    if twin and twin.fix and twin.fix.safe and not (finding.fix and finding.fix.safe):
        finding = finding._replace(fix=twin.fix)
    if twin and _is_proved(twin) and finding.presumptions:
        return finding._replace(presumptions=(), severity=Severity.ERROR)
    return finding


def _is_proved(finding: Finding) -> bool:
    return finding.severity is Severity.ERROR and not finding.suppressed


def _places(findings: Iterable[Finding]) -> set[tuple[str, int]]:
    return {(each.cause.path, each.cause.offset) for each in findings if each.cause}
