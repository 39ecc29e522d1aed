"""The flake8 plugin. flake8 loads it on every run, so the rest is imported only once a file is checked."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from argparse import Namespace

    from torchdevlint.settings import SettingsFinder

_OPT_IN_PREFIX = "TDL9"
_NOTEBOOK_JSON = r'\s*\{(?s:.*)"(?:cells|worksheets)"\s*:'


class Plugin:
    # What is read once for each run of flake8, which its options tell from the next.
    _run: ClassVar[tuple[Namespace, SettingsFinder] | None] = None

    # flake8 supplies arguments by name, and `tree` makes this a plugin that runs once for each file.
    def __init__(self, tree: object, lines: list[str], filename: str, options: Namespace) -> None:
        self._text = "".join(lines)  # never the disk: an editor sends unsaved text
        self._filename = filename
        self._options = options

    def run(self) -> Iterator[tuple[int, int, str, type[Plugin]]]:
        from pathlib import Path

        from torchdevlint.findings import BY_COMMENTS, NOTES, Suppressed
        from torchdevlint.findings.escaping import printable
        from torchdevlint.runner import projects
        from torchdevlint.runner.hosted import check_hosted
        from torchdevlint.settings import SettingsFinder
        from torchdevlint.source.notebook import is_notebook

        if Plugin._run is None or Plugin._run[0] is not self._options:
            Plugin._run = self._options, SettingsFinder()
            projects.forget()
        # flake8 switches default-off codes on by accident (`ignore = E501` does), so only naming them counts.
        selected = [*(self._options.select or ()), *(self._options.extend_select or ())]
        opted_in = [code for code in selected if code.startswith(_OPT_IN_PREFIX)]
        path = Path(os.path.abspath(self._filename))
        # VS Code sends one cell under the notebook's name.
        is_cell = is_notebook(path) and not re.match(_NOTEBOOK_JSON, self._text)
        # flake8 applies the comment on a finding's own line itself, unless it was told not to.
        despite = BY_COMMENTS if self._options.disable_noqa else (Suppressed.ON_ITS_LINE,)
        findings = check_hosted(
            self._text, path, Plugin._run[1], extend_select=opted_in, despite=despite, is_cell=is_cell
        )
        for finding in findings:
            if finding.code in NOTES:  # whatever flake8 prints fails the run
                continue
            line, column, message = finding.span.line, finding.span.column, printable(finding.message)
            if finding.cell is not None:
                line, column, message = 1, 0, f"cell {finding.cell}, line {line}: {message}"
            yield line, column, f"{finding.code} {message}", Plugin
