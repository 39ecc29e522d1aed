"""Devices in a project's configuration files, which a port lists and never edits."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from torchdevlint.checking.port import CODE
from torchdevlint.findings import Finding, Severity, Span
from torchdevlint.runner.job import Report
from torchdevlint.semantics import conventions
from torchdevlint.settings.discovery import Target, is_excluded

_SUFFIXES = (".yaml", ".yml", ".json", ".toml", ".ini", ".cfg", ".gin")
_LARGEST = 1 << 20  # bytes; anything larger is data
# These formats all write a setting as a key, a colon or an equals sign, and a value.
_SETTING = re.compile(r"""\b(\w{1,40})["']? {0,40}[:=] {0,40}\[? ?["']?(cuda(?::\d{1,3})?|gpu|\d{1,2})(?![\w.:/-])""")


def listed_in(folders: Sequence[Path], targets: Sequence[Target]) -> Iterator[Report]:
    for folder in folders:
        if target := next((each for each in targets if each.path.is_relative_to(folder)), None):
            for path in _files(folder, target):
                if findings := list(_findings(path)):
                    yield Report(path, findings)


def _files(top: Path, target: Target) -> Iterator[Path]:
    for folder, inner, names in os.walk(top):
        wanted = (name for name in inner if not name.startswith(".") and not Path(folder, name, "pyvenv.cfg").exists())
        inner[:] = sorted(
            each for each in wanted if not is_excluded(Path(folder, each), target.settings, is_directory=True)
        )
        paths = (Path(folder, name) for name in sorted(names) if name.endswith(_SUFFIXES))
        yield from (path for path in paths if not is_excluded(path, target.settings))


def _findings(path: Path) -> Iterator[Finding]:
    if not path.is_file() or not os.access(path, os.R_OK) or path.stat().st_size > _LARGEST:
        return
    for number, line in enumerate(path.read_text(encoding="utf-8", errors="replace").split("\n"), 1):
        setting, _, comment = line.partition("#")
        for match in () if CODE in comment else _SETTING.finditer(setting):
            key, value = match.groups()
            is_device = conventions.names_device(key) or key in ("device_map", "map_location")
            if is_device or (key in ("accelerator", "devices", "device_type") and not value.isdigit()):
                message = f"`{key}` is set to `{value}`, which needs a GPU; let the code choose the device"
                span = Span(number, match.start(2), number, match.end(2))
                yield Finding(span, CODE, message, Severity.WARNING, line if len(line) < 200 else "")
                break
