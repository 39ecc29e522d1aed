"""Holds the inferred devices against those that a run on the pretend GPU sees.

    python -m benchmarks.referee [--clones DIR] [--all-cases] [WORD ...]

An expression is a name, an attribute or a parameter, read or assigned, that held a tensor in the run. Each counts once.
It is inferred if the analysis gives it a device as for --show-devices, "presumably cpu" included. It is wrong if the
run never saw it on any of the devices that are named for it; a chosen device is the GPU. If it only "follows x", it is
wrong if it never had a device that the argument, or the module's weights, had when that call began. It is unchecked if
x held no tensor or device, or that call was not under way; the share that is wrong leaves those out.

Records are kept in the work folder, and only what has none is run. Delete a record to run it again.
"""

from __future__ import annotations

import hashlib
import linecache
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tests.case_files import all_cases
from tests.execution.test_cases_run import is_runnable
from tests.run.server import PretendRunner

from ..clones import read_commits, require
from ..workspace import MANIFESTS, parser_with_work_folder
from .comparing import Judged, Result, compare
from .recording import Record, record_case, record_project

SAMPLE = 200
Row = tuple[Record, Judged]


def cases(folder: Path, runner: PretendRunner, words: list[str], *, every: bool) -> Iterator[Record]:
    # Drawn by a hash of the name, so that a new case leaves the rest of the sample as it is.
    drawn = sorted(filter(is_runnable, all_cases()), key=lambda case: hashlib.sha256(case.name.encode()).digest())
    for case in sorted(drawn if every else drawn[:SAMPLE]):
        if any(word in f"cases/{case.name}" for word in words):
            yield record_case(case, folder / case.name.replace("/", "+"), runner)


def projects(folder: Path, runner: PretendRunner, words: list[str], clones: Path | None) -> Iterator[Record]:
    for repository, _ in read_commits(MANIFESTS / "run-projects.txt"):
        place = folder / repository.replace("/", "+")
        if not any(word in f"projects/{repository}" for word in words):
            continue
        if place.exists():
            yield Record(place)
        elif not clones:
            print(f"left out: {repository}, no --clones")
        else:
            from ..pretend.programs import PROGRAMS  # its data needs Pillow

            require([repository], clones)
            yield record_project([each for each in PROGRAMS if each.repository == repository], clones, place, runner)


def shares(title: str, rows: list[Row]) -> str:
    count = Counter(judged.result for _, judged in rows)
    inferred, checked = len(rows) - count[Result.UNKNOWN], count[Result.RIGHT] + count[Result.WRONG]
    return (
        f"{title}: {inferred} of {len(rows)} inferred ({inferred / max(len(rows), 1):.1%}), "
        f"{count[Result.WRONG]} of {checked} wrong ({count[Result.WRONG] / max(checked, 1):.2%}), "
        f"{count[Result.UNCHECKED]} unchecked"
    )


def described(record: Record, judged: Judged) -> str:
    name, line, column, end_line, end = judged.place
    code = linecache.getline(str(record.source / name), line)[column : end if end_line == line else -1]
    said = f"{judged.said}: {judged.lost_at}" if judged.lost_at else judged.said
    return f"{record.folder.name}/{name}:{line}:{column + 1} `{code}` was on {judged.seen}; {said}"


def report(groups: dict[str, list[Row]], listing: Path) -> None:
    rows = [row for group in groups.values() for row in group]
    print("\nWrong:", *(described(*row) for row in rows if row[1].result is Result.WRONG), sep="\n  ")
    unknown = [row for row in rows if row[1].result is Result.UNKNOWN]
    print("\nUnknown:")
    for reason, count in Counter(judged.said for _, judged in unknown).most_common(10):
        alike = [row for row in unknown if row[1].said == reason]
        print(f"{count:6} {reason}")
        origins = [(record, judged.place[0], judged.lost_at) for record, judged in alike]
        for origin, number in Counter(origins).most_common(3):
            print(f"{number:12} like {described(*alike[origins.index(origin)])}")
    listing.write_text("".join(f"{row[1].result.value} {described(*row)}\n" for row in rows), encoding="utf-8")
    print(f"\nEach expression is listed in {listing}\n")
    for record in dict.fromkeys(record for record, _ in groups["projects"]):
        print(" ", shares(record.folder.name, [row for row in rows if row[0] == record]))
    print(*(shares(title, group) for title, group in {**groups, "all": rows}.items() if group), sep="\n")


def main() -> None:
    parser = parser_with_work_folder(__doc__)
    parser.add_argument("--clones", type=Path, help="to run the real projects, whose libraries must be installed")
    parser.add_argument("--all-cases", action="store_true", help=f"and not a sample of {SAMPLE}")
    parser.add_argument("words", nargs="*", help="only what has one of these in cases/CODE/NAME or projects/OWNER/NAME")
    arguments = parser.parse_args()
    folder, words = arguments.work / "referee", arguments.words or [""]
    os.environ["WANDB_MODE"] = "disabled"
    with PretendRunner() as runner:
        records = {
            "cases": list(cases(folder / "cases", runner, words, every=arguments.all_cases)),
            "projects": list(projects(folder / "projects", runner, words, arguments.clones)),
        }
    if not any(records.values()):
        parser.error("no case or project is chosen")
    for record in (*records["cases"], *records["projects"]):
        for stop in record.stops:
            print(f"cut short: {record.folder.name}: {' '.join(stop.split())[:120]}")
    groups = {title: [(each, judged) for each in kept for judged in compare(each)] for title, kept in records.items()}
    report(groups, folder / "expressions.txt")


if __name__ == "__main__":
    main()
