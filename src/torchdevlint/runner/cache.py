"""Findings kept between runs. Whatever goes wrong with the cache is a miss, never another result."""

from __future__ import annotations

import contextlib
import json
import os
import sys
from collections.abc import Mapping
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import torchdevlint
from torchdevlint.findings import Edit, Finding, Fix, Severity, Span, Step
from torchdevlint.settings.discovery import Target


class Entry(NamedTuple):
    findings: list[Finding]
    dependencies: Mapping[str, str]


class Cache:
    """One file for each source, so that it grows with the project and concurrent runs need no lock."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._code = _code_digest()

    def load(self, target: Target, data: bytes) -> Entry | None:
        """The caller still has to check that the dependencies are current."""
        try:
            seal, _, payload = self._file(target).read_bytes().partition(b"\n")
        except OSError:
            return None
        if seal != self._seal(target, data, payload):
            return None
        findings, dependencies = json.loads(payload)
        return Entry([_finding(*fields) for fields in findings], dependencies)

    def store(self, target: Target, data: bytes, entry: Entry) -> None:
        payload = json.dumps(entry, default=lambda severity: severity.value).encode()
        with contextlib.suppress(OSError):
            if not self._directory.is_dir():
                self._directory.mkdir(parents=True, exist_ok=True)
                (self._directory / ".gitignore").write_text("*\n")
            file = self._file(target)
            file.unlink(missing_ok=True)
            with file.open("xb") as stream:
                stream.write(self._seal(target, data, payload) + b"\n" + payload)

    def _file(self, target: Target) -> Path:
        return self._directory / _digest(os.fsencode(target.path))

    def _seal(self, target: Target, data: bytes, payload: bytes) -> bytes:
        """Covers the entry's own text too, so a torn or damaged entry is as stale as an outdated one."""
        path, settings = target
        selection = (settings.select, settings.extend_select, settings.ignore, settings.ignored_in(path))
        key = ascii((self._code, str(path), selection, settings.source_roots, settings.declared))
        return _digest(key.encode(), data, payload).encode()


def _code_digest() -> str:
    """Our own code and the parsers. A version number would stay the same while a checkout is edited."""
    package = Path(torchdevlint.__file__).parent
    files = sorted(file for file in package.rglob("*.*") if "__pycache__" not in file.relative_to(package).parts)
    libcst = find_spec("libcst")
    if libcst and libcst.origin:
        files.append(Path(libcst.origin).with_name("_version.py"))
    contents = [sys.version.encode()]
    for file in files:
        with contextlib.suppress(OSError):
            contents.append(file.read_bytes())
    return _digest(*contents)


def _digest(*parts: bytes) -> str:
    digest = blake2b(digest_size=16)
    for part in parts:
        digest.update(len(part).to_bytes(8, "little"))
        digest.update(part)
    return digest.hexdigest()


def _finding(
    span: Any, code: str, message: str, severity: str, source_line: str, steps: Any, fix: Any, cell: int | None
) -> Finding:
    return Finding(
        Span(*span),
        code,
        message,
        Severity(severity),
        source_line,
        tuple(Step(path, Span(*step_span), *rest) for path, step_span, *rest in steps),
        Fix(fix[0], fix[1], tuple(Edit(*edit) for edit in fix[2])) if fix else None,
        cell,
    )
