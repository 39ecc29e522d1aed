"""From the command line to the files to work on."""

import functools
import os
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from torchdevlint.checking.projects import cache_near
from torchdevlint.frontends.cli.terminal import note
from torchdevlint.runner.baseline import read_baseline
from torchdevlint.runner.job import Fixing, Job
from torchdevlint.settings import (
    Settings,
    SettingsFinder,
    checked_patterns,
    checked_selectors,
    load_settings,
    project_root,
)
from torchdevlint.settings.discovery import Target, discover, is_excluded


def jobs_for(arguments: Namespace, stdin: bytes | None) -> list[Job]:
    settings_for = settings_source(arguments)
    baseline = read_baseline(arguments.baseline) if arguments.baseline else {}
    fixing = Fixing.NONE
    if arguments.fix or arguments.diff:
        fixing = Fixing.UNSAFE if arguments.unsafe_fixes else Fixing.SAFE

    if stdin is None:
        targets = discover(arguments.paths, settings_for, note, force_exclude=arguments.force_exclude)
    else:
        path = Path(os.path.abspath(arguments.stdin_filename or "stdin"))
        settings = settings_for(path.parent)
        targets = [] if arguments.force_exclude and is_excluded(path, settings) else [Target(path, settings)]
    cache = cache_near(Path.cwd(), Path.cwd()) if stdin is None and not arguments.no_cache else None
    return [Job(target, fixing, baseline, cache, stdin) for target in targets]


def settings_source(arguments: Namespace) -> Callable[[Path], Settings]:
    select = arguments.select and checked_selectors(arguments.select, "--select")
    extend_select = checked_selectors(arguments.extend_select, "--extend-select")
    ignore = checked_selectors(arguments.ignore, "--ignore")
    exclude = checked_patterns(arguments.exclude, Path.cwd(), "--exclude")
    given = load_settings(arguments.config, Path.cwd()) if arguments.config else None
    finder = SettingsFinder()

    @functools.cache
    def settings_for(directory: Path) -> Settings:
        settings = (
            Settings(root=project_root(directory)) if arguments.isolated else given or finder.for_directory(directory)
        )
        return settings.overridden(select, extend_select, ignore)._replace(exclude=(*settings.exclude, exclude))

    return settings_for
