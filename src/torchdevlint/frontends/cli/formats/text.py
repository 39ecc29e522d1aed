"""The formats for people: `concise` and `full`."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from torchdevlint.findings import Finding, Severity, Step
from torchdevlint.findings.escaping import printable
from torchdevlint.frontends.cli.formats.common import is_own_place, trail
from torchdevlint.frontends.cli.terminal import BLUE, BOLD, DIM, GREEN, RED, YELLOW, Painter, counted, shown_path
from torchdevlint.runner.job import Report

_COLOURS = {Severity.ERROR: RED, Severity.WARNING: YELLOW}
_LONGEST_EXCERPT = 160
_PARTICULARS = re.compile(r"`[^`]*`|\([^()]*line \d+\)|\d+")


def concise(reports: Sequence[Report], paint: Painter) -> str:
    return "".join(_headline(report, finding, paint) + "\n" for report in reports for finding in report.findings)


def full(reports: Sequence[Report], paint: Painter) -> str:
    """Errors first. Warnings that say the same are explained once, and then listed."""
    groups: dict[object, list[tuple[Report, Finding]]] = {}
    placed = [(report, finding) for report in reports for finding in report.findings]
    for number, (report, finding) in enumerate(sorted(placed, key=lambda each: each[1].severity is Severity.WARNING)):
        kind = finding.code, _PARTICULARS.sub("", finding.message)
        groups.setdefault(kind if finding.severity is Severity.WARNING else number, []).append((report, finding))
    return "".join("\n".join(_group(group, paint)) + "\n\n" for group in groups.values())


def _group(group: list[tuple[Report, Finding]], paint: Painter) -> Iterator[str]:
    (report, first), *others = group
    level = paint(f"[{first.severity.value}]", _COLOURS[first.severity])
    yield f"{_headline(report, first, paint)} {level}"
    yield from _details(report, first, paint)
    if others:
        yield paint(f"The same warning in {counted(len(others), 'more place')}:", DIM)
    for report, each in others:
        code = _excerpt(Step(None, each.span, "", each.source_line))[0].strip()
        yield _headline(report, each._replace(message=code) if each.message == first.message else each, paint)


def _headline(report: Report, finding: Finding, paint: Painter) -> str:
    place = f"{_position(finding)}:{finding.span.column + 1}:"
    code = paint(finding.code, _COLOURS[finding.severity])
    return f"{paint(shown_path(report.path), BOLD)}{place} {code} {paint(finding.message)}"


def _position(place: Finding | Step) -> str:
    return f":{place.span.line}" if place.cell is None else f":cell {place.cell}:{place.span.line}"


def _details(report: Report, finding: Finding, paint: Painter) -> Iterator[str]:
    steps = [step for step in trail(finding) if step.source_line.strip()]
    margin = " " * max((len(str(step.span.line)) for step in steps), default=0)
    gutter = paint(f" {margin} |", BLUE)
    source: tuple[str | None, int | None] = (None, finding.cell)
    last_line = None
    for step in steps:
        if (step.path, step.cell) != source:
            source, last_line = (step.path, step.cell), None
            yield f"{paint(f' {margin}-->', BLUE)} {paint(shown_path(step.path or report.path) + _position(step))}"
        excerpt, indent, width = _excerpt(step)
        if step.span.line != last_line:
            if last_line is not None and step.span.line != last_line + 1:
                yield paint(f" {margin} :", BLUE)
            yield f"{paint(f' {step.span.line:{len(margin)}} |', BLUE)} {excerpt}"
        last_line = step.span.line
        mark, colour = ("^", _COLOURS[finding.severity]) if is_own_place(step, finding) else ("-", BLUE)
        yield f"{gutter} {' ' * indent}{paint(f'{mark * width} {step.note}'.rstrip(), colour)}"
    if finding.fix:
        label, option = ("fix:", "--fix") if finding.fix.safe else ("unsafe fix:", "--fix --unsafe-fixes")
        title = f"{paint(label, GREEN)} {paint(finding.fix.title)} {paint(f'({option})', DIM)}"
        yield f"{paint(f' {margin} =', BLUE)} {title}"


def _excerpt(step: Step) -> tuple[str, int, int]:
    """The line as it is shown, with the start and the width of its marked part in terminal columns."""
    line, start = step.source_line.rstrip(), step.span.column
    end = step.span.end_column if step.span.end_line == step.span.line else len(line)
    first = max(0, start - _LONGEST_EXCERPT // 2) if len(line) > _LONGEST_EXCERPT else 0
    last = first + _LONGEST_EXCERPT
    before, marked, after = (
        printable(part).replace("\t", "    ")
        for part in (line[first:start], line[start : min(end, last)], line[max(start, end) : last])
    )
    before = ("..." if first else "") + before
    return before + marked + after + ("..." if len(line) > last else ""), _width(before), max(1, _width(marked))


def _width(text: str) -> int:
    visible = (character for character in text if not unicodedata.combining(character))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in visible)
