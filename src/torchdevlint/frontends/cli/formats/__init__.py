"""The output formats."""

from collections.abc import Sequence
from typing import TextIO

from torchdevlint.frontends.cli.formats import ci, json_report, sarif, text
from torchdevlint.frontends.cli.formats.statistics import render_statistics
from torchdevlint.frontends.cli.terminal import Painter
from torchdevlint.runner.job import Report

_FOR_PEOPLE = {"full": text.full, "concise": text.concise}
_FOR_PROGRAMS = {"json": json_report.render, "sarif": sarif.render, "github": ci.github, "gitlab": ci.gitlab}


def render(reports: Sequence[Report], output_format: str, stream: TextIO, *, statistics: bool) -> str:
    if statistics:
        return render_statistics(reports, as_json=output_format == "json")
    if output_format in _FOR_PEOPLE:
        return _FOR_PEOPLE[output_format](reports, Painter(stream))
    return _FOR_PROGRAMS[output_format](reports)
