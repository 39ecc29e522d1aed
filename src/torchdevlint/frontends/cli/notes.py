"""What cut a run short, on standard error: a line for each notebook and each project, and one for all the calls."""

from collections.abc import Sequence

from torchdevlint.findings import SKIPPED_CELL, UNFOLLOWED_CALL, UNREAD_YAML, UNSEARCHED_FOLDER
from torchdevlint.frontends.cli.terminal import counted, note, shown_path
from torchdevlint.runner.job import Report

_MOST_NAMED_FILES = 5


def tell_what_was_cut_short(reports: Sequence[Report]) -> None:
    places = []
    for report in reports:
        path = shown_path(report.path)
        if cells := [each for each in report.notes if each.code == SKIPPED_CELL]:
            listed = "; ".join(f"cell {each.cell} (line {each.span.line}, {each.message})" for each in cells)
            note(f"{path}: skipped {counted(len(cells), 'cell')} that cannot be parsed: {listed}")
        if calls := [each for each in report.notes if each.code == UNFOLLOWED_CALL]:
            lines = (f"cell {each.cell}:{each.span.line}" if each.cell else str(each.span.line) for each in calls)
            places.append(f"{path}:{','.join(lines)}")
    shared = (each for one in reports for each in one.notes if each.code in (UNSEARCHED_FOLDER, UNREAD_YAML))
    for message in sorted({each.message for each in shared}):
        note(message)
    if places:
        others = len(places) - _MOST_NAMED_FILES
        listed = " ".join(places[:_MOST_NAMED_FILES]) + (
            f" and in {counted(others, 'more file')}" if others > 0 else ""
        )
        note(f"the limit on following calls was reached, which may hide faults that span functions, at {listed}")
