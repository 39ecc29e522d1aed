"""The six best-known bugs as people first write them, and correct programs that look like them."""

import pytest

from torchdevlint.checking.check import check
from torchdevlint.settings import Settings

from .case_files import CASES_FOLDER, programs_in, read

FOUNDING = CASES_FOLDER / "founding"
CODES = {
    "load": {"TDL301"},
    "optimizer": {"TDL201", "TDL202"},
    "move": {"TDL101"},
    "replica": {"TDL401"},
    "loss": {"TDL501"},
    "trace": {"TDL302"},
}
BUGS = [case for kind in CODES for case in programs_in(FOUNDING / kind)]


def findings(case):
    return {
        (file, each.span.line): each
        for file in case.files
        for each in check(read(file), file, Settings(), case.project)
    }


@pytest.mark.parametrize("case", BUGS, ids=lambda case: case.name)
def test_bug_is_reported_on_its_marked_lines(case):
    lines = ((file, number, line) for file in case.files for number, line in enumerate(read(file).splitlines(), 1))
    marked = {(file, number) for file, number, line in lines if line.endswith("# bug")}
    found = findings(case)
    caught = {place for place, finding in found.items() if finding.code in CODES[case.code]}
    assert caught
    assert found.keys() <= marked
    # A bug that spans two files is marked in both, and reported in one.
    assert caught == marked or len(case.files) > 1


@pytest.mark.parametrize("case", programs_in(FOUNDING / "quiet"), ids=lambda case: case.name)
def test_look_alike_is_quiet(case):
    assert findings(case) == {}


@pytest.mark.parametrize(
    "name", ["move/move_of_argument", "loss/loss_summed_in_evaluation", "replica/replica_write_for_outside_readers"]
)
def test_a_presumption_is_a_warning_that_says_so(name):
    file = FOUNDING / f"{name}.py"
    [finding] = check(read(file), file, Settings())
    assert finding.severity.value == "warning"
    assert "presum" in finding.message
