"""Apply fixes in rounds until none is left. One that fails is left out, and costs none of the others."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from torchdevlint.checking.documents import breaks_syntax
from torchdevlint.findings import Edit, Finding
from torchdevlint.source.text import apply_edits, in_order, independent_fixes

_MAX_ROUNDS = 100
_BREAKS_SYNTAX = "would cause a syntax error"
_NEVER_SETTLES = "does not remove its finding"


class FixError(Exception):
    """None of a file's edits can be made."""


class Fixed(NamedTuple):
    text: str
    findings: list[Finding]  # those left in `text`
    fixed: list[Finding]
    rounds: list[list[Edit]]  # each applies to the text that the one before it produced
    failures: Sequence[str] = ()  # faults of ours, one for each fix that was left out


def can_fix(finding: Finding, *, unsafe: bool) -> bool:
    return finding.fix is not None and (unsafe or finding.fix.safe)


def settle(text: str, path: Path, find: Callable[[str], list[Finding]], *, unsafe: bool) -> Fixed:
    """Apply the fixes of what `find` finds, until it offers none."""
    endless: set[int] = set()  # the places in `text` whose fixes came back in every round
    result = Fixed(text, [], [], [])
    while True:
        findings = find(result.text)
        offered = [finding for finding in findings if can_fix(finding, unsafe=unsafe)]
        failed = {each: _NEVER_SETTLES for each in offered if endless and _origin(each, result.rounds) in endless}
        chosen, edits = independent_fixes(each for each in offered if each not in failed)
        while broken := _breaking(result.text, path, chosen):
            failed[broken] = _BREAKS_SYNTAX
            chosen, edits = independent_fixes(each for each in offered if each not in failed)
        if not chosen:
            return result._replace(findings=findings, failures=[_failure(*each) for each in failed.items()])
        edited = apply_edits(result.text, edits)
        if edited == result.text or len(result.rounds) == _MAX_ROUNDS:
            endless.update(_origin(each, result.rounds) for each in chosen)
            result = Fixed(text, [], [], [])
        else:
            result = Fixed(edited, [], result.fixed + chosen, [*result.rounds, edits])


def _breaking(text: str, path: Path, chosen: list[Finding]) -> Finding | None:
    """A fix after which the text does not parse, though it does after those before it."""

    def breaks(count: int) -> bool:
        return breaks_syntax(text, apply_edits(text, independent_fixes(chosen[:count])[1]), path)

    if not chosen or not breaks(len(chosen)):
        return None
    return chosen[bisect_left(range(1, len(chosen)), True, key=breaks)]


def _origin(finding: Finding, rounds: list[list[Edit]]) -> int:
    """Where its last edit starts, in the text before all rounds. New text counts as the start of what it replaced."""
    offset = max((edit.start for edit in finding.fix.edits), default=0) if finding.fix else 0
    for edits in reversed(rounds):
        for start, end, replacement in in_order(edits):
            if offset > start:
                offset = start if offset < start + len(replacement) else offset - len(replacement) + end - start
    return offset


def _failure(finding: Finding, cause: str) -> str:
    place = f"cell {finding.cell}, line {finding.span.line}" if finding.cell else f"line {finding.span.line}"
    return f"{place}: the edit for {finding.code} was not made, since it {cause}; please report it"
