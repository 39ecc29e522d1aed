"""Lints a project with one slip at a time, and counts the slips that are caught and those that `--fix` repairs."""

from __future__ import annotations

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.clones import read_commits, require, unpack
from benchmarks.scoring.linters import Finding, Lint, in_parallel

from .drawing import Slip
from .edits import Kind

UNREADABLE = "TDL001"  # says that the slip broke the file, and nothing about devices


def try_slips(folder: Path, slips: list[Slip], lint: Lint) -> Iterator[tuple[Slip, list[Finding]]]:
    """Each slip, with the findings that it adds."""

    def places(findings: list[Finding]) -> Counter[tuple[Path, int, str]]:
        return Counter(each[:3] for each in findings)

    before = places(lint(folder, "."))
    for slip in slips:
        file = folder / slip.path
        source = file.read_bytes()
        file.write_bytes(slip.applied(source))
        found = lint(folder, ".")
        file.write_bytes(source)
        added = places(found) - before
        yield slip, [each for each in found if each[:3] in added and each.code != UNREADABLE]


def score_slips(manifest: Path, clones: Path, choose: Callable[[Path], list[Slip]], lint: Lint) -> None:
    def score_project(project: tuple[str, str]) -> list[tuple[Kind, bool, bool]]:
        repository, commit = project
        results = []
        # Not the work folder, where an interrupted run would leave its slip for the next.
        with tempfile.TemporaryDirectory() as scratch:
            folder = unpack(repository, commit, clones, Path(scratch) / repository.replace("/", "+"))
            for slip, added in try_slips(folder, choose(folder), lint):
                codes = ",".join(sorted({each.code for each in added})) or "missed"
                is_repaired = bool(added) and all(each.has_safe_fix for each in added)
                line = f"{codes:7} {slip.kind:24}{repository} {slip.path}:{slip.line}{' repaired' * is_repaired}\n"
                print(line, end="", flush=True)  # one write, since two threads print
                results.append((slip.kind, bool(added), is_repaired))
        return results

    projects = read_commits(manifest)
    require((repository for repository, _ in projects), clones)
    results = [result for of_project in in_parallel(score_project, projects) for result in of_project]
    caught = Counter(kind for kind, is_caught, _ in results if is_caught)
    repaired = Counter(kind for kind, _, is_repaired in results if is_repaired)
    for kind, total in Counter(kind for kind, _, _ in results).most_common():
        print(f"{kind:24}{f'{caught[kind]}/{total}':10}repaired {share(repaired[kind], caught[kind])}")
    print(f"caught {caught.total()}/{len(results)}")
    print(f"repaired {share(repaired.total(), caught.total())}")


def share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.0%})" if whole else "0/0"
