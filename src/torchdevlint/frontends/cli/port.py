"""`--port`."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from torchdevlint.frontends.cli.diff import write_diff
from torchdevlint.frontends.cli.formats import render
from torchdevlint.frontends.cli.terminal import counted, say, shown_path, track, write
from torchdevlint.porting import chooser
from torchdevlint.runner.job import Job, Report
from torchdevlint.runner.porting import plan_port, write_port


def port(jobs: Sequence[Job], arguments: Namespace, stdin: bytes | None) -> list[Report]:
    """The reports hold what is left in each file, and the repair that was made or shown."""
    folders = [Path(os.path.abspath(path)) for path in arguments.paths if os.path.isdir(path)]
    reports = plan_port(jobs, folders, arguments.jobs, track)
    if arguments.diff or stdin is not None:
        reports = [each.repair.report._replace(repair=each.repair) if each.repair else each for each in reports]
    else:
        reports = write_port(reports)
    repairs = {report.path: report.repair for report in reports if report.repair}
    if arguments.diff:
        for path, repair in repairs.items():
            write_diff(shown_path(path), repair.old, repair.new)
    elif stdin is not None:
        write(sys.stdout, next((repair.new for repair in repairs.values()), stdin))

    edits = [repair.fixes for repair in repairs.values() if repair.fixes]
    added = ", ".join(shown_path(path) for path, repair in repairs.items() if repair.old is None)
    make, add = ("Would make", "add") if arguments.diff else ("Made", "added")
    done = f"{make} {counted(sum(edits), 'change')} in {counted(len(edits), 'file')}" if edits else "Nothing to change"
    say(f"{done}, and {add} {added}." if added else f"{done}.")
    if any(chooser.passes_over_mps(each.new) and not chooser.passes_over_mps(each.old) for each in repairs.values()):
        say("A Mac keeps to its CPU, since the project may use float64, which MPS lacks. BEST_DEVICE=mps tries MPS.")
    left = sum(len(report.findings) for report in reports)
    if left:
        say(f"{counted(left, 'place')} could not be ported:")
    stream = sys.stderr if arguments.diff or stdin is not None else sys.stdout
    write(stream, render(reports, arguments.output_format, stream, statistics=arguments.statistics))
    return reports
