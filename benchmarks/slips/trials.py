"""Lints a project with one slip at a time, and counts the slips that give a new finding."""

from __future__ import annotations

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.clones import read_commits, require, unpack
from benchmarks.scoring.linters import Lint, in_parallel

from .drawing import Slip
from .edits import Kind

UNREADABLE = "TDL001"  # says that the slip broke the file, and nothing about devices


def try_slips(folder: Path, slips: list[Slip], lint: Lint) -> Iterator[tuple[Slip, set[str]]]:
    """Each slip, with the codes of the findings that it adds."""

    def findings() -> Counter[tuple[Path, int, str]]:
        return Counter((finding.path, finding.line, finding.code) for finding in lint(folder, "."))

    before = findings()
    for slip in slips:
        file = folder / slip.path
        source = file.read_bytes()
        file.write_bytes(slip.applied(source))
        added = findings() - before
        file.write_bytes(source)
        yield slip, {code for _, _, code in added} - {UNREADABLE}


def score_slips(manifest: Path, clones: Path, choose: Callable[[Path], list[Slip]], lint: Lint) -> None:
    def score_project(project: tuple[str, str]) -> list[tuple[Kind, bool]]:
        repository, commit = project
        results = []
        # Not the work folder, where an interrupted run would leave its slip for the next.
        with tempfile.TemporaryDirectory() as scratch:
            folder = unpack(repository, commit, clones, Path(scratch) / repository.replace("/", "+"))
            for slip, codes in try_slips(folder, choose(folder), lint):
                line = f"{','.join(sorted(codes)) or 'missed':7} {slip.kind:24}{repository} {slip.path}:{slip.line}\n"
                print(line, end="", flush=True)  # one write, since two threads print
                results.append((slip.kind, bool(codes)))
        return results

    projects = read_commits(manifest)
    require((repository for repository, _ in projects), clones)
    results = [result for of_project in in_parallel(score_project, projects) for result in of_project]
    caught = Counter(kind for kind, is_caught in results if is_caught)
    for kind, total in Counter(kind for kind, _ in results).most_common():
        print(f"{kind:24}{caught[kind]}/{total}")
    print(f"caught {caught.total()}/{len(results)}")
