"""Each program in tests/cases/port/ is ported to its stored text, and what is left is what it marks."""

import os

import pytest

from torchdevlint.checking.check import check
from torchdevlint.checking.port import port
from torchdevlint.fixes.codemods.changes import ReplaceCallee
from torchdevlint.linker import Project
from torchdevlint.porting import cuda_calls
from torchdevlint.settings import Settings

from .case_files import CASES_FOLDER, PORTED, markers, programs_in, read

each_program = pytest.mark.parametrize("case", programs_in(CASES_FOLDER / "port"), ids=lambda case: case.path.stem)


def ported(text, path, module="device_choice"):
    return port(text, path, Settings(), Project(), module).result


@each_program
def test_the_port_is_the_stored_text(case):
    stored, result = case.path.with_name(case.path.stem + PORTED), ported(read(case.path), case.path)
    if os.environ.get("UPDATE_FIXED") and result.rounds:
        stored.write_text(result.text, encoding="utf-8")
    expected = stored if stored.exists() else case.path
    assert result.text == read(expected)
    marked = markers(expected, "left")
    assert [each.span.line for each in result.findings] == [line for line, _ in marked]
    assert all(reason in each.message for each, (_, reason) in zip(result.findings, marked, strict=True))


@each_program
@pytest.mark.parametrize("module", ["device_choice", None])
def test_a_second_port_changes_nothing(case, module):
    once = ported(read(case.path), case.path, module).text
    assert ported(once, case.path, module).text == once


@each_program
@pytest.mark.parametrize("module", ["device_choice", None])
def test_tdl901_lists_nothing_that_was_ported(case, module):
    result = ported(read(case.path), case.path, module)
    listed = check(result.text, case.path, Settings(("TDL901",)))
    assert {each.span.line for each in listed} <= {each.span.line for each in result.findings}


@each_program
def test_a_second_port_lists_the_same_places(case):
    once = ported(read(case.path), case.path)
    assert [each.span for each in ported(once.text, case.path).findings] == [each.span for each in once.findings]


@pytest.mark.parametrize("edit", ["torch.cuda.synchronize((", "(torch.cuda.synchronize)"], ids=["broken", "endless"])
def test_an_edit_that_fails_costs_only_its_own_line(monkeypatch, tmp_path, edit):
    def faulty(scan, node):
        is_target = scan.callee(node) == "torch.cuda.synchronize"
        return scan.rewrite(node, ReplaceCallee(scan.site(node), edit)) if is_target else None

    monkeypatch.setattr(cuda_calls, "read", faulty)
    result = ported("import torch\ntorch.ones(1).cuda()\ntorch.cuda.synchronize()\n", tmp_path / "a.py")
    assert result.text.endswith("torch.ones(1).to(best_device())\ntorch.cuda.synchronize()\n")
    assert [each.source_line for each in result.findings] == ["torch.cuda.synchronize()"]
    [failure] = result.failures
    assert "the edit for TDL901 was not made" in failure
