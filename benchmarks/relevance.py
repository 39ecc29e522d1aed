"""Check that the relevance test only saves time: compare the findings with it and without it.

    python -m benchmarks.relevance FOLDER ...

Exits 1 when a finding differs.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from torchdevlint.analysis import relevance
from torchdevlint.checking.check import check
from torchdevlint.settings import Settings


@contextmanager
def everything_relevant() -> Iterator[None]:
    """Every function is analysed, and every call is followed."""
    with mock.patch.object(relevance, "_has_cause", return_value=True):
        yield


def findings(path: Path) -> set[str]:
    found = check(path.read_text(encoding="utf-8", errors="replace"), path, Settings())
    return {f"{path}:{each.span.line}:{each.span.column + 1}: {each.code} {each.message}" for each in found}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    total = differing = 0
    for path in (path for folder in parser.parse_args().folders for path in sorted(folder.rglob("*.py"))):
        usual = findings(path)
        with everything_relevant():
            complete = findings(path)
        total, differing = total + len(usual), differing + len(usual ^ complete)
        for line in sorted(usual ^ complete):
            print("only with the test:" if line in usual else "only without it:", line)
    print(f"{total} findings, {differing} differences")
    return int(differing > 0)


if __name__ == "__main__":
    sys.exit(main())
