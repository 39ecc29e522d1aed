"""Measure our speed beside a bare LibCST parse and the peers, in one run.

    python -m benchmarks.speed [FIGURE ...] [--no-peers] [--folder DIR] [--clones DIR]

    cold     timm and timm/layers, without a cache: against the bare parse and both peers
    projects the research projects in manifests/slip-projects.txt, without a cache: against the bare parse
    large    transformers, without a cache: against the bare parse, and its memory
    warm     timm again, from the cache
    editor   the language server's first answer to an edit, in each of timm's files of a sample
    flake8   one model file of timm, from the cache; and code without PyTorch, with us and without
    workers  transformers: wall time of two workers against one, and the largest process
    scaling  ten times the files, the lines of a file, the `continue`s of a loop, the members of a class, the call depth

Times are CPU seconds of the command and its children, the best of --repeat runs; the peers and transformers run once.
The editor's are wall times, without its pause for typing. The flake8 figures are the medians of 15 runs.
Exits 1 when a target is missed.
"""

from __future__ import annotations

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from . import clones, editing, peers
from .workspace import MANIFESTS, WHEELS, count_lines, parser_with_work_folder, read_pins, wheel_sources

OURS = [sys.executable, "-m", "torchdevlint", "--isolated", "--output-format=concise"]
OURS_COLD = [*OURS, "--no-cache", "--jobs=1"]
BARE_PARSE = """
import contextlib, sys, pathlib, libcst
for path in pathlib.Path(sys.argv[1]).rglob("*.py"):
    with contextlib.suppress(libcst.ParserSyntaxError):
        libcst.parse_module(path.read_bytes())
"""
# flake8 has no switch for leaving out an installed plugin.
FLAKE8 = """
import sys
from flake8.main.cli import main
from flake8.plugins import finder
find_all, left_out = finder.find_plugins, sys.argv.pop(1)
finder.find_plugins = lambda *args: [plugin for plugin in find_all(*args) if plugin.package != left_out]
sys.exit(main())
"""
FLAKE8_RUNS = 15
MODEL_FILE_LINES = 1000
EDITED_FILES = 20
MOST_PARSES = 3
MOST_MEGABYTES = 2048


class Cost(NamedTuple):
    cpu: float
    wall: float
    peak_megabytes: float  # of the largest single process


class Figure(NamedTuple):
    name: str
    value: float
    at_most: float | None = None
    at_least: float | None = None

    @property
    def is_met(self) -> bool:
        return self.value <= self.at_most if self.at_most is not None else self.value >= (self.at_least or 0)

    def __str__(self) -> str:
        target = f"at most {self.at_most:g}" if self.at_most is not None else f"at least {self.at_least:g}"
        return f"{'met' if self.is_met else 'MISSED':7}{self.name}: {self.value:.2f} ({target})"


def environment_with(cache: Path) -> dict[str, str]:
    """An installed package has its bytecode, so a checkout must not be compiled anew in each run."""
    return os.environ | {"TORCHDEVLINT_CACHE_DIR": str(cache), "PYTHONDONTWRITEBYTECODE": ""}


def run_once(command: Sequence[str], folder: Path, cache: Path) -> Cost:
    environment = environment_with(cache)
    with tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        complaint = errors.read()
    if process.returncode not in (0, 1) or "Traceback (most recent" in complaint:
        sys.exit(f"{command[0]} failed in {folder}, status {process.returncode}:\n{complaint[-2000:]}")
    per_megabyte = 1 << 20 if sys.platform == "darwin" else 1 << 10
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / per_megabyte)


class Bench:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options, self.scratch = options, scratch

    def sources(self, package: str) -> Path:
        if self.options.folder:
            return Path(self.options.folder).resolve()
        pin = next(pin for pin in read_pins(WHEELS) if pin.startswith(f"{package}=="))
        return wheel_sources(pin, self.options.work)

    def measure(
        self, label: str, command: Sequence[str], folder: Path, cache: Path | None = None, runs: int = 0
    ) -> Cost:
        """Each run starts with an empty cache, unless one is given."""
        runs = runs or self.options.repeat
        cost = min(run_once(command, folder, cache or Path(tempfile.mkdtemp(dir=self.scratch))) for _ in range(runs))
        print(f"       {label}: {cost.cpu:.2f} s CPU, {cost.wall:.2f} s wall, {cost.peak_megabytes:.0f} MB", flush=True)
        return cost


def cold(bench: Bench) -> Iterator[Figure]:
    root = bench.sources("timm")
    for target, lead in [(".", 15)] if bench.options.folder else [("timm", 15), ("timm/layers", 10)]:
        print(f"       {target}: {count_lines(root / target):,} lines")
        ours = bench.measure("torchdevlint", [*OURS_COLD, target], root).cpu
        parse = bench.measure("bare parse", [sys.executable, "-c", BARE_PARSE, target], root).cpu
        if target != "timm/layers":
            yield Figure(f"{target}, cold, times the bare parse", ours / parse, at_most=MOST_PARSES)
        for name in () if bench.options.no_peers else peers.VERSIONS:
            command = [*peers.command(name, bench.options.work), target]
            theirs = bench.measure(f"{name} {peers.VERSIONS[name]}", command, root, runs=1).cpu
            yield Figure(f"{target}, times faster than {name}", theirs / ours, at_least=lead)


def against_parse(bench: Bench, name: str, root: Path, runs: int = 0) -> Iterator[Figure]:
    print(f"       {name}: {count_lines(root):,} lines")
    ours = bench.measure("torchdevlint", [*OURS_COLD, "."], root, runs=runs)
    parse = bench.measure("bare parse", [sys.executable, "-c", BARE_PARSE, "."], root, runs=runs).cpu
    yield Figure(f"{name}, cold, times the bare parse", ours.cpu / parse, at_most=MOST_PARSES)
    yield Figure(f"{name}, MB", ours.peak_megabytes, at_most=MOST_MEGABYTES)


def projects(bench: Bench) -> Iterator[Figure]:
    commits = {} if bench.options.folder else dict(clones.read_commits(MANIFESTS / "slip-projects.txt"))
    clones.require(commits, bench.options.clones)
    root = Path(bench.options.folder or bench.options.work / "slip-projects")
    for repository, commit in commits.items():
        folder = clones.unpack(repository, commit, bench.options.clones, root / repository.replace("/", "+"))
        (folder / ".git").mkdir(exist_ok=True)  # marks the project's root, where its imports are looked up
    return against_parse(bench, "research projects", root)


def large(bench: Bench) -> Iterator[Figure]:
    return against_parse(bench, "transformers", bench.sources("transformers"), runs=1)


def warm(bench: Bench) -> Iterator[Figure]:
    root, cache, command = bench.sources("timm"), bench.scratch / "warm", [*OURS, "--jobs=1", "."]
    first = bench.measure("cold", command, root, cache, runs=1).cpu
    yield Figure("warm, percent of cold", 100 * bench.measure("warm", command, root, cache).cpu / first, at_most=5)


def editor(bench: Bench) -> Iterator[Figure]:
    root = bench.sources("timm")
    files = sorted(root.rglob("[!_]*.py"))
    sample = files[:: max(len(files) // EDITED_FILES, 1)]
    waits = editing.waits([*OURS[:3], "--lsp"], sample, environment_with(bench.scratch / "editor"))
    print(f"       {len(waits)} files; the longest wait: {max(waits):.2f} s")
    yield Figure("seconds from an edit to its answer, median", median(waits), at_most=0.3)
    yield Figure("the same, nine in ten", quantiles(waits, n=10, method="inclusive")[-1], at_most=0.3)


def model_file(root: Path) -> Path:
    """The model file whose length is nearest to 1,000 lines."""
    candidates = sorted(root.glob("timm/models/[!_]*.py")) or sorted(root.rglob("*.py"))
    return min(candidates, key=lambda path: abs(path.read_bytes().count(b"\n") - MODEL_FILE_LINES))


def flake8(bench: Bench) -> Iterator[Figure]:
    def cost(root: Path, target: str, left_out: str) -> float:
        command = [sys.executable, "-c", FLAKE8, left_out, "--isolated", "--jobs=1", target]
        return run_once(command, root, bench.scratch).cpu

    root = bench.sources("timm")
    file = str(model_file(root).relative_to(root))
    print(f"       the first time: {cost(root, file, ''):.2f} s CPU")
    yield Figure(f"seconds of flake8 on {file}", median(cost(root, file, "") for _ in range(FLAKE8_RUNS)), at_most=1)
    if not bench.options.folder:
        # A machine's speed drifts by more than the difference that is sought, so the two sides take turns.
        root = bench.sources("pint")
        slowdown = median(cost(root, ".", "") / cost(root, ".", "torchdevlint") for _ in range(FLAKE8_RUNS))
        yield Figure("flake8 without PyTorch (pint), percent more", 100 * (slowdown - 1), at_most=10)


def workers(bench: Bench) -> Iterator[Figure]:
    root = bench.sources("transformers")
    one, two = (bench.measure(f"--jobs={n}", [*OURS, f"--jobs={n}", "."], root, runs=1) for n in (1, 2))
    yield Figure("two workers, times the wall speed of one", one.wall / two.wall, at_least=1.7)
    yield Figure("largest process, MB", max(one.peak_megabytes, two.peak_megabytes), at_most=MOST_MEGABYTES)


def model_source(classes: int) -> str:
    """Distinct classes, each with a finding, since repeating a file would only redefine its names."""
    template = """
class Block{n}(nn.Module):
    def __init__(self):
        super().__init__()
        self.projection = nn.Linear(4, 4)

    def forward(self, x, mask=None):
        if mask is None:
            mask = torch.ones(x.shape)
        for _ in range({n} + 1):
            x = self.projection(x).relu()
        return x * mask

output{n} = Block{n}().to(device)(torch.ones(2, 4, device=device), torch.ones(4, device=device))
"""
    header = 'import torch\nfrom torch import nn\ndevice = "cuda" if torch.cuda.is_available() else "cpu"\n'
    return header + "".join(template.format(n=n) for n in range(classes))


def loop_source(jumps: int) -> str:
    template = "        if flags[{n}]:\n            continue\n        step{n} = x + torch.ones(4, device=x.device)\n"
    header = "import torch\ndef run(batches, flags):\n    for x in batches:\n        x = x.cuda()\n"
    return header + "".join(template.format(n=n) for n in range(jumps))


def chain_source(depth: int) -> str:
    """Each function calls the next one twice, and the last makes a tensor on the CPU."""
    template = "def step{n}(x):\n    y = step{next}(x.relu())\n    return y + step{next}(y)\n"
    last = f"def step{depth}(x):\n    return x + torch.ones(4).to(x.device)\n"
    steps = "".join(template.format(n=n, next=n + 1) for n in range(depth))
    return f"import torch\n{steps}{last}step0(torch.ones(4).cuda())\n"


def class_source(members: int) -> str:
    header = "import torch\nclass Wide(torch.nn.Module):\n    def __init__(self):\n        super().__init__()\n"
    attributes = "".join(f"        self.table{n} = torch.ones(4)\n" for n in range(members))
    template = "    def scale(self, x):\n        return x * 2\n"
    method = "    def use{n}(self, x):\n        return self.scale(x) + self.table{n}.to(x.device)\n"
    return header + attributes + template + "".join(method.format(n=n) for n in range(members))


def scaling(bench: Bench) -> Iterator[Figure]:
    def cost_of_copies(count: int) -> float:
        root, folder = bench.sources("timm"), bench.scratch / f"copies-{count}"
        for index in range(count):
            shutil.copytree(root if bench.options.folder else root / "timm/layers", folder / str(index) / "layers")
        return bench.measure(f"{count} x the files", [*OURS_COLD, "."], folder, runs=1).cpu

    def cost_of_one_file(text: str) -> float:
        (bench.scratch / "long.py").write_text(text)
        return bench.measure(f"{len(text.splitlines()):,} lines", [*OURS_COLD, "long.py"], bench.scratch).cpu

    yield Figure("ten times the files, times the cost", cost_of_copies(10) / cost_of_copies(1), at_most=12)
    for name, source, size in (
        ("a file ten times as long", model_source, 200),
        ("ten times the `continue`s", loop_source, 400),
        ("ten times the methods and attributes", class_source, 400),
        ("ten times the call depth", chain_source, 100),
    ):
        yield Figure(
            f"{name}, times the cost", cost_of_one_file(source(10 * size)) / cost_of_one_file(source(size)), 12
        )


FIGURES: dict[str, Callable[[Bench], Iterator[Figure]]] = {
    figures.__name__: figures for figures in (cold, projects, large, warm, editor, flake8, workers, scaling)
}


def main() -> int:
    parser = parser_with_work_folder(__doc__)
    parser.add_argument("figures", nargs="*", metavar="FIGURE", help="default: all")
    parser.add_argument("--no-peers", action="store_true", help="each needs several minutes for timm")
    parser.add_argument("--folder", help="measure on this folder instead of the wheels")
    parser.add_argument("--clones", type=Path, default=Path(), help="folder of git clones of the research projects")
    parser.add_argument("--repeat", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.figures) - FIGURES.keys():
        parser.error(f"unknown figure {min(unknown)}; choose from {', '.join(FIGURES)}")
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.figures or FIGURES:
            print(name)
            for figure in FIGURES[name](Bench(options, Path(scratch))):
                print(figure, flush=True)
                missed |= not figure.is_met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
