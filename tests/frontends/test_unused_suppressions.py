import subprocess
import sys

import pytest

from .conftest import places
from .samples import DISCARDED, notebook


@pytest.mark.parametrize(
    ("comment", "fixed"),
    [
        ("# noqa: TDL101", "# noqa: TDL101"),
        ("# noqa: TDL1", "# noqa: TDL1"),
        ("# noqa: TDL301, TDL101", "# noqa: TDL101"),
        ("# noqa: TDL101,TDL999, E501,TDL3 reason", "# noqa: TDL101, E501 reason"),
        ("# noqa: TDL101, TDL901", "# noqa: TDL101, TDL901"),
        ("# noqa: TDL101, TDL301, TDL906", "# noqa: TDL101, TDL301, TDL906"),
    ],
)
def test_only_the_codes_that_hide_nothing_are_removed(write, lint, comment, fixed):
    source = write("a.py", f"{DISCARDED.rstrip()}  {comment}\n")
    assert lint("--extend-select=TDL906", "--fix").status == 0
    assert source.read_text() == f"{DISCARDED.rstrip()}  {fixed}\n"


@pytest.mark.parametrize(
    ("line", "fixed"),
    [
        ("x = 1  # noqa: TDL101\r\n", "x = 1\r\n"),
        ("x = 1  # noqa: TDL101, TDL102", "x = 1"),
        ("x = 1  # noqa: TDL101 it is a module\n", "x = 1  # it is a module\n"),
        ("x = 1  # one  # noqa: TDL101  # type: ignore\n", "x = 1  # one  # type: ignore\n"),
    ],
)
def test_the_last_code_takes_the_comment_along(write, lint, line, fixed):
    source = write("a.py", line)
    assert lint().status == 0
    lint("--extend-select=TDL906", "--fix")
    assert source.read_bytes() == fixed.encode()


def test_flake8_and_notebooks_report_them_too(write, lint):
    write("a.py", DISCARDED.rstrip() + "  # noqa: TDL101, TDL999\n")
    write("n.ipynb", notebook("import torch", "x = 1  # noqa: TDL101"))
    found = lint("--extend-select=TDL906").places
    assert found == ["a.py:4:27: TDL906", "n.ipynb:cell 2:1:16: TDL906"]
    flake8 = subprocess.run([sys.executable, "-m", "flake8", "--select=TDL,TDL906"], capture_output=True, text=True)
    assert places(flake8.stdout) == found[:1]
