"""`x  # reveal: Tensor(cpu)` holds the analysis to what it knows, so that a quiet case is not merely a skipped one."""

from collections import defaultdict

import pytest

from torchdevlint.analysis import analyse
from torchdevlint.domain.devices import Why
from torchdevlint.domain.events import BareValue
from torchdevlint.domain.sites import CallFacts, Checked
from torchdevlint.linker import Project

from .case_files import CASES_FOLDER, all_cases, markers, read

FILES = [file for case in all_cases() for file in case.files if markers(file, "reveal")]


def revealed(path):
    """A line that is run several times shows each of its answers once."""
    project = Project()
    file = project.file(str(path), read(path))
    facts = analyse(Checked(file, project, (), CallFacts()))
    answers = defaultdict(dict)
    for event in facts.events:
        if isinstance(event, BareValue):
            answers[file.line_of(event.site.node.span[0])][event.description] = None
    return {line: ", then ".join(descriptions) for line, descriptions in answers.items()}


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(CASES_FOLDER)))
def test_the_analysis_knows_what_is_marked(path):
    known = revealed(path)
    marked = dict(markers(path, "reveal"))
    assert {line: known.get(line, "not analysed") for line in marked} == marked


@pytest.mark.parametrize("why", Why, ids=lambda why: why.name)
def test_each_reason_for_an_unknown_has_a_case(why):
    assert any(why.value in text for path in FILES for _, text in markers(path, "reveal"))
