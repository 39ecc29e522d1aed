"""What the formats share."""

import json

from torchdevlint.findings import Finding, Span, Step


def rule_name(code: str) -> str:
    from torchdevlint.rules import RULES  # late, since the text formats do without

    return RULES[code].name


def to_json(value: object) -> str:
    # ASCII only: then no character can act on a terminal or depend on its encoding.
    return json.dumps(value, indent=2) + "\n"


def in_file(place: Finding | Step, message: str) -> tuple[Span, str]:
    """For formats that know nothing of cells: the notebook's first line, and the cell in the message."""
    if place.cell is None:
        return place.span, message
    return Span(1, 0, 1, 0), f"cell {place.cell}, line {place.span.line}: {message}"


def trail(finding: Finding) -> list[Step]:
    """The steps from cause to failure, with the finding's own place among them."""
    steps = list(finding.steps)
    if any(is_own_place(step, finding) for step in steps):
        return steps
    own = Step(None, finding.span, "", finding.source_line, finding.cell)
    is_cause = all(not step.path and (step.cell or 0, step.span) > (own.cell or 0, own.span) for step in steps)
    return [own, *steps] if is_cause else [*steps, own]


def is_own_place(step: Step, finding: Finding) -> bool:
    return step.path is None and (step.cell, step.span) == (finding.cell, finding.span)
