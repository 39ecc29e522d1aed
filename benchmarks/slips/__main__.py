"""If the author had forgotten one device line, would the linter say so?

    python -m benchmarks.slips benchmarks/manifests/slip-projects.txt --clones DIR [--seed N] [--kind KIND ...]

The manifest has a line `owner/name commit` for each project. A slip is one small edit that undoes a placement in
working code: a dropped `.to(device)`, `device=`, `.cpu()` or `register_buffer`. It counts as caught when the whole
project then has a finding that it did not have before, and as repaired when each such finding has a safe fix.

Slips need no labels, so any project and any seed gives new ones. Not all of them are bugs (a move can be redundant,
or in dead code), so read a miss before you chase it.
"""

from __future__ import annotations

import shlex
import sys
from functools import partial
from pathlib import Path

from benchmarks.scoring.linters import add_linter_option, linter
from benchmarks.workspace import parser_with_work_folder

from .drawing import draw
from .edits import KINDS
from .trials import score_slips

# With the cache, since a project is checked again for each slip.
OURS = shlex.join([sys.executable, "-m", "torchdevlint", "--isolated", "--jobs=1", "--output-format=json"])


def main() -> None:
    parser = parser_with_work_folder(__doc__)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("--clones", type=Path, default=Path(), help="folder of git clones")
    add_linter_option(parser, OURS)
    parser.add_argument("--each", type=int, default=3, help="slips of each kind in each project (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="chooses the slips (default: %(default)s)")
    parser.add_argument("--kind", nargs="*", default=[], choices=KINDS, metavar="KIND", help="only these: %(choices)s")
    options = parser.parse_args()
    choose = partial(draw, each=options.each, seed=options.seed, kinds=options.kind or KINDS)
    score_slips(options.manifest, options.clones.resolve(), choose, linter(options.linter, options.work))


if __name__ == "__main__":
    main()
