"""GitHub Actions annotations and GitLab's Code Quality report."""

import os
from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path

from torchdevlint.findings import Severity
from torchdevlint.findings.escaping import printable
from torchdevlint.frontends.cli.formats.common import in_file, rule_name, to_json
from torchdevlint.frontends.cli.terminal import shown_path
from torchdevlint.runner.job import Report

_GITHUB_MESSAGE = str.maketrans({"%": "%25"})
_GITHUB_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})
_GITLAB_SEVERITY = {Severity.ERROR: "major", Severity.WARNING: "minor"}


def github(reports: Sequence[Report]) -> str:
    commands = []
    for report in reports:
        path = _from_checkout(report.path, "GITHUB_WORKSPACE")
        for finding in report.findings:
            span, message = in_file(finding, finding.message)
            title = f"{finding.code} {rule_name(finding.code)}"
            fields: dict[str, object] = {"title": title, "file": path, "line": span.line, "endLine": span.end_line}
            if span.line == span.end_line:  # GitHub refuses columns for several lines
                fields |= {"col": span.column + 1, "endColumn": span.end_column + 1}
            properties = ",".join(
                f"{key}={printable(str(value)).translate(_GITHUB_PROPERTY)}" for key, value in fields.items()
            )
            # The log shows only the message, so it repeats the place.
            text = printable(f"{path}:{span.line}:{span.column + 1}: {finding.code} {message}")
            commands.append(f"::{finding.severity.value} {properties}::{text.translate(_GITHUB_MESSAGE)}\n")
    return "".join(commands)


def gitlab(reports: Sequence[Report]) -> str:
    issues = []
    seen: Counter[tuple[object, ...]] = Counter()
    for report in reports:
        path = _from_checkout(report.path, "CI_PROJECT_DIR")
        for finding in report.findings:
            span, message = in_file(finding, finding.message)
            # GitLab compares fingerprints between branches: they must be distinct, and hold when lines move.
            identity = (path, finding.code, *finding.source_line.split())
            seen[identity] += 1
            issues.append(
                {
                    "check_name": finding.code,
                    "description": f"{finding.code} {message}",
                    "severity": _GITLAB_SEVERITY[finding.severity],
                    "fingerprint": blake2b(ascii((identity, seen[identity])).encode(), digest_size=16).hexdigest(),
                    "location": {"path": path, "lines": {"begin": span.line, "end": span.end_line}},
                }
            )
    return to_json(issues)


def _from_checkout(path: Path, variable: str) -> str:
    """Both services want paths from the top of the checkout, wherever the job runs."""
    root = os.environ.get(variable)
    return (path.relative_to(root) if root and path.is_relative_to(root) else Path(shown_path(path))).as_posix()
