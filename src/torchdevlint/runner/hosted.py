"""Checking one text inside a host, such as flake8 or an editor, where an exception would end everything."""

from collections.abc import Collection, Sequence
from pathlib import Path

from torchdevlint.checking.check import check
from torchdevlint.checking.projects import cache_near
from torchdevlint.findings import PASSES, Finding, Suppressed, UnreadableSourceError
from torchdevlint.linker import Project
from torchdevlint.runner.job import describe_crash
from torchdevlint.runner.projects import project_for
from torchdevlint.settings import Settings, SettingsError, SettingsFinder


def hosted_project(settings: Settings, path: Path) -> Project:
    return project_for(settings, path, cache_near(path.parent))


def check_hosted(
    text: str,
    path: Path,
    finder: SettingsFinder,
    *,
    extend_select: Sequence[str] = (),
    despite: Collection[Suppressed] = (),
    is_cell: bool = False,
    asks_callers: bool = True,
) -> list[Finding]:
    """With the notes. Bad settings and our own faults come back as a TDL001 finding. An excluded file has none."""
    try:
        settings = finder.for_directory(path.parent).overridden(extend_select=extend_select)
        if settings.excludes(path):
            return []
        project = hosted_project(settings, path)
        found = check(
            text, path, settings, project, despite=despite, is_cell=is_cell, with_notes=True, asks_callers=asks_callers
        )
        return [each for each in found if each.code not in PASSES]
    except SettingsError as error:
        return [UnreadableSourceError(f"not checked: {error}").finding()]
    except Exception as error:
        return [UnreadableSourceError(describe_crash(error)).finding()]
