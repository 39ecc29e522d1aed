"""Hand one analysis's events to the rules, and keep one report for each cause."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

from torchdevlint.analysis.project import reach
from torchdevlint.checking import installed
from torchdevlint.domain.devices import Presumption
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Checked, Event, Site
from torchdevlint.rules import RULES
from torchdevlint.rules.registry import ERROR, Report, Rule, presuming


class Reported(NamedTuple):
    rule: Rule
    report: Report
    site: Site
    cause: Site
    event: Event
    imported: Reported | None = None  # as it reads at the line to change, if that is in another file


def reports_of(facts: FileFacts, checked: Checked, codes: Collection[str]) -> Iterator[Reported]:
    """A default rule claims its causes even when it is off, as it does where flake8 filters the findings."""
    readers: dict[type, list[Rule]] = {}
    for code, rule in RULES.items():
        for kind in rule.reads if code in codes or not rule.opt_in else ():
            readers.setdefault(kind, []).append(rule)
    read = [
        (rule, report, event)
        for event in facts.events
        for rule in readers.get(type(event), ())
        for found in rule.check(event, facts)
        if (report := installed.for_user(found, event))
    ]
    # A function's own analysis speaks before that of a caller, and a specific rule before a general one.
    read.sort(key=lambda each: (each[1].yields_to_others, each[2].site.activation.depth))
    claimed: set[object] = set()
    shown: set[object] = set()
    for rule, report, event in read:
        if site := next((each for each in report.site.chain() if each.is_checked), None):
            line_to_change = report.line_to_change or report.site
            place = site if line_to_change.is_checked else line_to_change
            keys = {(rule.code, place.node), *([report.cause.node] if report.cause else [])}
            keys |= set() if place is site else {(rule.code, report.site.node)}  # as that file's own check would
            if keys.isdisjoint(shown if rule.opt_in else claimed):
                shown |= keys
                cause = report.line_to_change or report.cause or event.site
                imported = None if place is site else _at(place, rule, report, event, facts, checked)
                imported = imported and imported._replace(report=_if_reached(rule, imported.report, site))
                yield Reported(rule, _citing(_if_reached(rule, report, site), site), site, cause, event, imported)
            claimed |= keys


def _if_reached(rule: Rule, report: Report, site: Site) -> Report:
    """A fault in code that none of the project's programs runs is no error yet."""
    is_idle = (report.severity or rule.severity) is ERROR and reach.is_unreached(site.project, site.node)
    return presuming(report, Presumption.RUN if is_idle else None)


def _at(place: Site, rule: Rule, report: Report, event: Event, facts: FileFacts, checked: Checked) -> Reported | None:
    """The rule is asked again, for the lines and names of that file and for a fix there."""
    checked.reported = place.file
    reports = (each for each in rule.check(event, facts.afresh()) if each.cause == report.cause)
    again = next(reports, None)
    checked.reported = None
    return again and Reported(rule, again, place, place, event)


def _citing(report: Report, shown_at: Site) -> Report:
    """A report that stands at a call says where in the other file the fault is."""
    if shown_at is report.site or report.site.where in report.message:
        return report
    return report._replace(message=f"in {report.site.where}, {report.message}")
