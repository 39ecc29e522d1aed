"""What is kept of an analysis that read installed libraries: the user's own faults, and fixes that need no library."""

from collections.abc import Callable

from torchdevlint.domain.devices import Cause
from torchdevlint.domain.events import Meeting
from torchdevlint.domain.sites import Event, Site
from torchdevlint.findings import Finding, Fix
from torchdevlint.rules.registry import Report


def for_user(report: Report, event: Event) -> Report | None:
    """None for a library's own fault. The user's stands in the user's code."""
    if not any(map(_is_in_library, (report.site, report.cause, report.line_to_change, event.site))):
        return report
    if type(event) is not Meeting or not (origin := event.stray.device.origin):
        return None
    born, site = _way_in(origin.site), _way_in(report.site)
    is_users = not _is_in_library(origin.site) or not _is_in_library(event.site)
    if born and born != _way_in(event.site):  # an earlier call gave it to the user
        is_users |= event.built is not None or not all(_is_in_library(each.site) for each in event.passed_as)
    if not (is_users and site) or (origin.cause is Cause.ATTRIBUTE and _is_in_library(origin.site)):
        return None
    line_to_change = None if _is_in_library(report.line_to_change) else report.line_to_change
    return report._replace(site=site, cause=born or site, line_to_change=line_to_change)


def _is_in_library(site: Site | None) -> bool:
    return site is not None and site.activation.checked.is_library(site.file)


def _way_in(site: Site) -> Site | None:
    """The site itself, or the user's call that leads to it."""
    return next((each for each in site.chain() if not _is_in_library(each)), None)


def with_proved_fixes(found: list[Finding], has_read: bool, without: Callable[[], list[Finding]]) -> list[Finding]:
    """A fix stays safe only if it is so `without` the libraries' source: the program may run on other releases."""
    if not has_read or not _safe_fixes(found):
        return found
    proved = _safe_fixes(without())

    def judged(finding: Finding) -> Finding:
        fix = finding.fix and finding.fix._replace(safe=finding.fix in proved)
        return finding._replace(
            fix=fix, imported=finding.imported and (finding.imported[0], judged(finding.imported[1]))
        )

    return list(map(judged, found))


def _safe_fixes(found: list[Finding]) -> set[Fix]:
    fixes = (each.fix for each in (*found, *(each.imported[1] for each in found if each.imported)))
    return {each for each in fixes if each and each.safe}
