"""Hand events to the rules, and keep one report for each cause, in the file that it belongs to."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Event, Site
from torchdevlint.rules import RULES
from torchdevlint.rules.registry import Report, Rule
from torchdevlint.source.outline import SourceFile


class _Reported(NamedTuple):
    rule: Rule
    report: Report
    event: Event

    @property
    def cause(self) -> Site:
        return self.report.cause or self.event.site

    @property
    def fault(self) -> tuple[type, object]:
        """The same for one fault, whichever file's analysis came upon it."""
        return type(self.event), self.cause.node

    @property
    def files(self) -> dict[SourceFile, None]:
        """Those on the way to the cause and to the failure."""
        return dict.fromkeys(site.fragment.file for end in (self.cause, self.event.site) for site in end.chain())


class Reporter:
    """For one checked file. `analyse` gives the facts of an imported file, as its own check would find them."""

    def __init__(self, facts: FileFacts, codes: Collection[str], analyse: Callable[[SourceFile], FileFacts]) -> None:
        self._file, self._analyse = facts.file, analyse
        self._faults_of: dict[SourceFile, set[tuple[type, object]]] = {}
        self._readers: dict[type, list[Rule]] = {}
        for code, rule in RULES.items():
            # A default rule claims its causes even when it is off, as it does where flake8 filters the findings.
            for kind in rule.reads if code in codes or not rule.opt_in else ():
                self._readers.setdefault(kind, []).append(rule)
        # A function's own analysis speaks before that of a caller, and a specific rule before a general one.
        self._reports = sorted(
            self._read(facts), key=lambda each: (each.report.yields_to_others, each.event.site.activation.depth)
        )

    def shown(self, codes: Collection[str]) -> Iterator[tuple[Rule, Report, Site]]:
        """The reports with these codes, each with its place in the checked file."""
        claimed: set[object] = set()
        shown: set[object] = set()
        for each in self._reports:
            rule, report, _ = each
            site = next((site for site in report.site.chain() if site.is_checked), None)
            if site is None or (rule.opt_in and rule.code not in codes):
                continue
            keys = {(rule.code, site.node), *([report.cause.node] if report.cause else [])}
            if keys.isdisjoint(shown if rule.opt_in else claimed):
                if self._is_reported_elsewhere(each):
                    continue
                if rule.code in codes:
                    shown |= keys
                    yield rule, _citing(report, site), site
            claimed |= keys

    def _read(self, facts: FileFacts) -> Iterator[_Reported]:
        for event in facts.events:
            for rule in self._readers.get(type(event), ()):
                yield from (_Reported(rule, report, event) for report in rule.check(event, facts))

    def _is_reported_elsewhere(self, reported: _Reported) -> bool:
        others = () if reported.cause.is_checked else (file for file in reported.files if file is not self._file)
        return any(reported.fault in self._faults_in(file) for file in others)

    def _faults_in(self, file: SourceFile) -> set[tuple[type, object]]:
        if file not in self._faults_of:
            # In a ring of imports, two files must not each leave a fault to the other.
            own = (each for each in self._read(self._analyse(file)) if self._file not in each.files)
            self._faults_of[file] = {each.fault for each in own}
        return self._faults_of[file]


def _citing(report: Report, shown_at: Site) -> Report:
    """A report that stands at a call says where in the other file the fault is."""
    if shown_at is report.site or report.site.where in report.message:
        return report
    return report._replace(message=f"in {report.site.where}, {report.message}")
