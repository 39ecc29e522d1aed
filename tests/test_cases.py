"""Holds every case to its markers and its fixed texts. `UPDATE_FIXED=1` rewrites those texts."""

import os
import re
import subprocess
import sys

import pytest

from torchdevlint.checking.check import check, fix
from torchdevlint.findings import UNREADABLE
from torchdevlint.rules import RULES
from torchdevlint.settings import Settings

from .case_files import (
    CASES_FOLDER,
    all_cases,
    expected_findings,
    expected_levels,
    fixed_path,
    fixed_text,
    is_source,
    read,
)

CASES = all_cases()
CODES = sorted(RULES.keys() - {UNREADABLE})
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)


def settings_for(case):
    """The default rules, and an opt-in rule only in its own folder."""
    return Settings(extend_select=(case.code,))


@each_case
def test_findings_are_the_marked_ones(case):
    for file in case.files:
        findings = check(read(file), file, settings_for(case), case.project)
        shown = "\n".join(f"{file}:{finding.span.line}: {finding.code} {finding.message}" for finding in findings)
        assert sorted((finding.span.line, finding.code) for finding in findings) == expected_findings(file), shown
        assert expected_levels(file) <= {(each.span.line, each.code, each.severity.value) for each in findings}, shown


@each_case
@pytest.mark.parametrize("unsafe", [False, True], ids=["safe", "unsafe"])
def test_fixes_give_the_stored_text_and_then_rest(case, unsafe):
    for file in case.files:
        fixed = fix(read(file), file, settings_for(case), unsafe=unsafe, project=case.project).text
        if os.environ.get("UPDATE_FIXED"):
            fixed_path(file, unsafe=unsafe).unlink(missing_ok=True)
            if fixed != fixed_text(file, unsafe=unsafe):
                fixed_path(file, unsafe=unsafe).write_text(fixed, encoding="utf-8")
        assert fixed == fixed_text(file, unsafe=unsafe)
        assert fix(fixed, file, settings_for(case), unsafe=unsafe, project=case.project).text == fixed


@pytest.mark.parametrize("code", CODES)
def test_rule_has_a_hit_a_near_miss_and_an_unknown(code):
    marked = {name: expected_findings(CASES_FOLDER / code / f"{name}.py") for name in ("hit", "near_miss", "unknown")}
    assert code in {found for _, found in marked["hit"]}
    assert marked["near_miss"] == marked["unknown"] == []


def test_nothing_in_the_folder_is_left_over():
    assert sorted({case.code for case in CASES}) == CODES
    stored = {path for path in CASES_FOLDER.glob("TDL*/**/*.py") if not is_source(path)}
    assert stored <= {
        fixed_path(file, unsafe=unsafe) for case in CASES for file in case.files for unsafe in (False, True)
    }


def printed_findings(folder, *command):
    done = subprocess.run([sys.executable, "-m", *command, "."], cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 1, done.stderr
    return sorted(line.removeprefix(f".{os.sep}") for line in done.stdout.splitlines())


def test_command_line_and_flake8_print_the_marked_findings(tmp_path):
    for case in CASES:  # each in a folder of its own, which is then its project
        for file in case.files:
            copy = tmp_path / case.name / file.relative_to(case.program.parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(file.read_bytes())
        (tmp_path / case.name / "pyproject.toml").touch()
    from_command_line = printed_findings(tmp_path, "torchdevlint", "--output-format=concise")
    assert printed_findings(tmp_path, "flake8", "--isolated", "--select=TDL") == from_command_line
    printed = {re.match(r"(.+?):(\d+):\d+: (\w+)", line).groups() for line in from_command_line}
    marked = {
        (str(case.name / file.relative_to(case.program.parent)), str(line), code)
        for case in CASES
        for file in case.files
        for line, code in expected_findings(file)
        if not RULES[code].opt_in
    }
    assert marked <= printed
