"""The last net, with a stand-in for the analysis that finds each word `bad`."""

import re

import pytest

from torchdevlint.checking.check import check, fix
from torchdevlint.checking.rechecking import recheck
from torchdevlint.findings import Edit, Finding, Fix, Severity, Span
from torchdevlint.settings import Settings

from .case_files import CASES_FOLDER, programs_in, read


def detect(text):
    return [Finding(Span(1, m.start(), 1, m.end()), "TDL102", "", Severity.ERROR) for m in re.finditer("bad", text)]


def levels(replacements):
    """Each `bad` gets a safe fix that writes its replacement, or none."""
    text = " ".join("bad" for _ in replacements)
    findings = [
        found._replace(fix=new and Fix("", True, (Edit(found.span.column, found.span.end_column, new),)))
        for found, new in zip(detect(text), replacements, strict=True)
    ]
    return [each.fix and each.fix.safe for each in recheck(text, findings, detect)]


def test_a_finding_that_only_shifts_is_not_new():
    assert levels(["much better", None, "ok", None]) == [True, None, True, None]


def test_only_the_fix_at_fault_becomes_unsafe():
    assert levels(["good", "good", "still bad", "good", "good"]) == [True, True, False, True, True]


def test_a_fix_that_causes_a_finding_is_unsafe_under_any_selection(tmp_path):
    source = 'import torch\nx = torch.ones(2)\nx.cuda()\ny = x + torch.ones(2, device="cuda")\n'
    for text, safe in ((source, True), (source + "x.numpy()\n", False)):
        fixed = fix(text, tmp_path / "main.py", Settings(select=("TDL101",)), unsafe=False)
        assert [finding.fix.safe for finding in fixed.findings] == ([] if safe else [False])


@pytest.mark.parametrize("case", programs_in(CASES_FOLDER / "fixes" / "working"), ids=lambda case: case.path.stem)
def test_the_proofs_alone_refuse_what_it_would(case):
    """A lint, an editor and `run --fix` do without it."""
    for file in case.files:

        def find(text, file=file):
            return check(text, file, Settings(), case.project)

        assert recheck(read(file), find(read(file)), find) == find(read(file))
