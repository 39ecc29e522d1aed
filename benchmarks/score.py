"""Score a linter on known device bugs and on released code.

    python -m benchmarks.score cases tests/cases/labelled/basics     (or .../reports)
    python -m benchmarks.score commits benchmarks/manifests/repairs.jsonl --clones DIR     (or fix-commits.jsonl)
    python -m benchmarks.score noise benchmarks/manifests/wheels.txt

A bug counts as caught when a finding stands on one of its labelled statements and the corrected version has fewer
findings with that code. In repairs.jsonl, which names no failing statement, it may stand anywhere in the file.
All labels are model-labelled.
"""

from __future__ import annotations

import shlex
import sys
from pathlib import Path

from .scoring.commits import score_commits
from .scoring.linters import add_linter_option, linter
from .scoring.noise import score_noise
from .scoring.pairs import score_pairs
from .workspace import parser_with_work_folder

OURS = shlex.join([sys.executable, "-m", "torchdevlint", "--isolated", "--no-cache", "--output-format=concise"])


def main() -> None:
    parser = parser_with_work_folder(__doc__)
    parser.add_argument("job", choices=["cases", "commits", "noise"])
    parser.add_argument("source", type=Path)
    add_linter_option(parser, OURS)
    parser.add_argument("--clones", type=Path, default=Path(), help="folder of git clones")
    options = parser.parse_args()
    lint = linter(options.linter, options.work)
    if options.job == "cases":
        score_pairs(options.source, lint)
    elif options.job == "commits":
        score_commits(options.source, options.clones.resolve(), lint, options.work)
    else:
        score_noise(options.source, lint, options.work)


if __name__ == "__main__":
    main()
