"""SARIF 2.1.0."""

import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from torchdevlint import __version__
from torchdevlint.findings import Finding, Span, Step
from torchdevlint.frontends.cli.formats.common import in_file, to_json, trail
from torchdevlint.runner.job import Report
from torchdevlint.source.reading import nearest_with
from torchdevlint.source.text import LineTable, in_order, without_surrogates

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_ROOT = "%SRCROOT%"

_Object = dict[str, object]


def render(reports: Sequence[Report]) -> str:
    from torchdevlint.rules import RULES

    root, codes = _checkout(reports), sorted(RULES)
    rules = [
        {
            "id": rule.code,
            "name": rule.name,
            "shortDescription": _message(rule.summary),
            "fullDescription": _message(rule.explanation or rule.summary),
            "help": _message(rule.explanation or rule.summary),
            "defaultConfiguration": {"level": rule.severity.value, "enabled": not rule.opt_in},
        }
        for rule in (RULES[code] for code in codes)
    ]
    results = []
    for report in reports:
        lines = LineTable(report.text)
        results += [_result(report.path, root, each, codes.index(each.code), lines) for each in report.findings]
    failures = [
        {
            "level": "error",
            "message": _message(report.error),
            "locations": [{"physicalLocation": {"artifactLocation": _artifact(report.path, root)}}],
        }
        for report in reports
        if report.error
    ]
    run = {
        "tool": {"driver": {"name": "torchdevlint", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": not failures, "toolExecutionNotifications": failures}],
        "originalUriBaseIds": {_ROOT: {"uri": root.as_uri().removesuffix("/") + "/"}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": results,
    }
    return to_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _checkout(reports: Sequence[Report]) -> Path:
    """Code scanning takes paths to start at the top of the checkout, wherever the job runs."""
    workspace = os.environ.get("GITHUB_WORKSPACE")
    if workspace and any(report.path.is_relative_to(workspace) for report in reports):
        return Path(workspace)
    return nearest_with(Path.cwd(), ".git") or Path.cwd()


def _result(path: Path, root: Path, finding: Finding, rule_index: int, lines: LineTable) -> _Object:
    span, message = in_file(finding, finding.message)
    result: _Object = {
        "ruleId": finding.code,
        "ruleIndex": rule_index,
        "level": finding.severity.value,
        "message": _message(message),
        "locations": [_location(path, root, span)],
    }
    if finding.steps:
        locations = [{"location": _step(path, root, step, finding)} for step in trail(finding)]
        result["codeFlows"] = [{"threadFlows": [{"locations": locations}]}]
    if finding.fix:
        replacements = [
            {"deletedRegion": _region(lines.span(edit.start, edit.end)), "insertedContent": {"text": edit.replacement}}
            for edit in in_order(finding.fix.edits)
        ]
        fix = {
            "description": _message(finding.fix.title),
            "artifactChanges": [{"artifactLocation": _artifact(path, root), "replacements": replacements}],
            "properties": {"applicability": "safe" if finding.fix.safe else "unsafe"},
        }
        result["fixes"] = [fix]
    return result


def _step(path: Path, root: Path, step: Step, finding: Finding) -> _Object:
    span, note = in_file(step, step.note or finding.message)
    return {**_location(Path(step.path or path), root, span), "message": _message(note)}


def _location(path: Path, root: Path, span: Span) -> _Object:
    return {"physicalLocation": {"artifactLocation": _artifact(path, root), "region": _region(span)}}


def _artifact(path: Path, root: Path) -> _Object:
    if not path.is_relative_to(root):
        return {"uri": path.as_uri()}
    return {"uri": quote(os.fsencode(path.relative_to(root).as_posix())), "uriBaseId": _ROOT}


def _region(span: Span) -> _Object:
    return {
        "startLine": span.line,
        "startColumn": span.column + 1,
        "endLine": span.end_line,
        "endColumn": span.end_column + 1,
    }


def _message(text: str) -> _Object:
    """In SARIF `{0}` is a placeholder and `[text](target)` is a link, and Python code has both shapes."""
    text = without_surrogates(text).replace("{", "{{").replace("}", "}}")
    if "](" in text:
        text = text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return {"text": text}
