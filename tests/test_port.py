"""Each program in tests/cases/port/ is ported to its stored text, and what is left is what it marks."""

import ast
import os

import pytest

from torchdevlint.check import check
from torchdevlint.port import port
from torchdevlint.settings import Settings
from torchdevlint.source.survey import survey_of

from .case_files import CASES_FOLDER, PORTED, markers, programs_in, read

each_program = pytest.mark.parametrize("case", programs_in(CASES_FOLDER / "port"), ids=lambda case: case.path.stem)


def ported(text, path, module="device_choice"):
    return port(text, path, Settings(), survey_of(ast.parse(text).body), module).result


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
