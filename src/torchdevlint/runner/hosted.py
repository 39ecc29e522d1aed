"""Checking one text inside a host, such as flake8 or an editor, where an exception would end everything."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from torchdevlint.checking.check import check
from torchdevlint.findings import Finding, UnreadableSourceError
from torchdevlint.runner.sieve import Sieve
from torchdevlint.settings import SettingsError, SettingsFinder


def check_hosted(
    text: str,
    path: Path,
    finder: SettingsFinder,
    sieve: Sieve | None = None,
    *,
    extend_select: Sequence[str] = (),
    honour_noqa: bool = True,
    is_cell: bool = False,
) -> list[Finding]:
    """Bad settings and our own faults come back as a TDL001 finding. An excluded file has no findings.

    The notes come with them.
    """
    try:
        settings = finder.for_directory(path.parent).overridden(extend_select=extend_select)
        if settings.excludes(path) or (sieve and not sieve.keeps(text, path, settings, is_cell=is_cell)):
            return []
        return check(text, path, settings, honour_noqa=honour_noqa, is_cell=is_cell, with_notes=True)
    except SettingsError as error:
        return [UnreadableSourceError(f"not checked: {error}").finding()]
    except Exception as error:
        from torchdevlint.runner.job import describe_crash

        return [UnreadableSourceError(describe_crash(error)).finding()]
