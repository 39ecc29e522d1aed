"""`--show-devices`."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from torchdevlint.checking.show import Shown, devices_in
from torchdevlint.findings import UnreadableSourceError
from torchdevlint.frontends.cli.formats.text import concise
from torchdevlint.frontends.cli.terminal import (
    BLUE,
    BOLD,
    CYAN,
    DIM,
    GREEN,
    YELLOW,
    Painter,
    counted,
    say,
    shown_path,
    write,
)
from torchdevlint.runner.job import Job, Report, describe_crash
from torchdevlint.source.notebook import code_cells, is_notebook
from torchdevlint.source.reading import read_source
from torchdevlint.source.text import split_lines

_WIDEST_SOURCE = 60  # a longer line pushes only its own note to the right
_MOST_REASONS = 3


def show_devices(jobs: Sequence[Job]) -> list[Report]:
    """The reports hold the files that could not be read."""
    paint, reports, everything = Painter(sys.stdout), list[Report](), list[Shown]()
    for job in jobs:
        path, settings = job.target
        try:
            text = read_source(path, job.data).text
            shown, unreadable = devices_in(text, path, settings, job.project)
        except UnreadableSourceError as error:
            text, shown, unreadable = "", [], [error.finding()]
        except Exception as error:
            reports.append(Report(path, error=describe_crash(error)))
            continue
        reports.append(Report(path, unreadable))
        shown = [each for each in shown if each.is_new]
        everything += shown
        if shown or (len(jobs) == 1 and not unreadable):
            parts: Sequence[tuple[int | None, str]] = code_cells(text) if is_notebook(path) else [(None, text)]
            for cell, source in parts:
                title = paint(shown_path(path) + (f":cell {cell}" if cell else ""), BOLD)
                lines = _annotated(source, [each for each in shown if each.cell == cell], paint)
                write(sys.stdout, "\n".join([title, *lines]) + "\n\n")
    write(sys.stdout, concise(reports, paint))
    _summarise(everything)
    return reports


def _annotated(source: str, shown: Sequence[Shown], paint: Painter) -> Iterator[str]:
    lines = [line.rstrip().expandtabs(4) for line in split_lines(source)]
    notes: defaultdict[int, list[str]] = defaultdict(list)
    for each in shown:
        colour = YELLOW if each.reason else CYAN if each.brief.endswith("cpu") else GREEN
        notes[each.span.line].append(f"{paint(f'{each.name}:', DIM)} {paint(each.description, colour)}")
    width = min(max((len(line) for number, line in enumerate(lines, 1) if number in notes), default=0), _WIDEST_SOURCE)
    for number, line in enumerate(lines, 1):
        gutter = paint(f"{number:{len(str(len(lines)))}} |", BLUE)
        note = f"  {paint('#', DIM)} {'; '.join(notes[number])}" if number in notes else ""
        yield f"{gutter} {paint(line.ljust(width) if note else line)}{note}".rstrip()


def _summarise(shown: Sequence[Shown]) -> None:
    if not shown:
        say("No tensors or modules were found.")
        return
    reasons = Counter(each.reason for each in shown if each.reason)
    say(f"Known: {len(shown) - reasons.total()} of {counted(len(shown), 'device')}.")
    for reason, count in reasons.most_common(_MOST_REASONS):
        say(f"Unknown, since {reason}: {count}")
