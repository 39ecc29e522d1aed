"""Runs instrumented copies on the pretend GPU. Each record is a folder with the source and what the run saw."""

from __future__ import annotations

import json
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from tests.case_files import Case
from tests.execution.oracle.outcome import Verdict
from tests.execution.test_cases_run import failure_of
from tests.run.server import PretendRunner

from ..workspace import filled_once
from .instrumenting import SIGHTINGS, Place, instrument


class Sighting(NamedTuple):
    device: str
    calls: dict[tuple[str, int], dict[str, list[str]]]  # under way, by file and last line: the arguments' devices


class Record(NamedTuple):
    folder: Path

    @property
    def source(self) -> Path:
        return self.folder / "source"

    @property
    def stops(self) -> list[str]:
        """The programs that ended early, other than at a fault that they are meant to have."""
        return json.loads((self.folder / "stops.json").read_text())

    def sightings(self) -> dict[Place, list[Sighting]]:
        found: dict[Place, list[Sighting]] = {}
        for place, device, calls in json.loads((self.folder / "seen.json").read_text()):
            by_function = {(function[0], function[3]): dict(given) for function, given in reversed(calls)}
            found.setdefault(tuple(place), []).append(Sighting(device, by_function))
        return found


def _record(folder: Path, copy: Callable[[Path], None], run: Callable[[Path], Iterator[str]]) -> Record:
    def fill(partial: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            root = Path(scratch, "program")
            copy(root)
            for file in root.rglob("*.py"):
                kept = Record(partial).source / file.relative_to(root)
                kept.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, kept)
            places = instrument(root)
            (root / SIGHTINGS).touch()
            (partial / "stops.json").write_text(json.dumps(list(run(root))))
            lines = map(json.loads, dict.fromkeys((root / SIGHTINGS).read_text().splitlines()))
            seen = [(places[at], device, [(places[of], given) for of, given in calls]) for at, device, calls in lines]
            (partial / "seen.json").write_text(json.dumps(seen))

    return Record(filled_once(folder, fill))


def record_case(case: Case, folder: Path, runner: PretendRunner) -> Record:
    first, base = case.header("first run"), case.program.parent
    scripts = [*filter(None, [first]), case.program.name]

    def copy(root: Path) -> None:
        for file in {*case.files, *(base / script for script in scripts)}:
            (root / file.relative_to(base)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, root / file.relative_to(base))

    def run(root: Path) -> Iterator[str]:
        for script in scripts:
            # What follows a mended fault would happen on no machine.
            outcome = runner.run(root / script, folder=root, gpus=max(1, *case.gpu_counts), fail_fast=True).outcome
        if (failure := failure_of(outcome)) and failure.kind != (case.failure and case.failure.kind):
            yield outcome.error

    return _record(folder, copy, run)


def record_project(programs: list, clones: Path, folder: Path, runner: PretendRunner) -> Record:
    def copy(root: Path) -> None:
        for program in programs:
            prepared = program.prepare(clones, root.parent)
        prepared.rename(root)

    def run(root: Path) -> Iterator[str]:
        for program in programs:
            (script, *words), where = program.words, root / program.folder
            if not (where / script).is_file():
                yield f"{program.folder}: left out, as it starts through a launcher"
                continue
            steps = int(program.options.removeprefix("--steps") or 0) or None
            outcome = runner.run(where / script, *words, folder=where, steps=steps, fail_fast=True).outcome
            if outcome.verdict is not Verdict.RAN:
                yield f"{Path(program.folder, script)}: {outcome.error}"

    return _record(folder, copy, run)
