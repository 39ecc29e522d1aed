"""`--statistics`."""

from collections import Counter
from collections.abc import Sequence

from torchdevlint.checking.settling import can_fix
from torchdevlint.frontends.cli.formats.common import rule_name, to_json
from torchdevlint.runner.job import Report


def render_statistics(reports: Sequence[Report], *, as_json: bool) -> str:
    findings = [finding for report in reports for finding in report.findings]
    counts = Counter(finding.code for finding in findings)
    fixable = Counter(finding.code for finding in findings if can_fix(finding, unsafe=False))
    codes = sorted(counts, key=lambda code: (-counts[code], code))
    if as_json:
        return to_json(
            [{"code": code, "name": rule_name(code), "count": counts[code], "fixable": fixable[code]} for code in codes]
        )
    width = len(str(max(counts.values(), default=0)))
    notes = {code: f" (--fix repairs {count})" for code, count in fixable.items()}
    return "".join(f"{counts[code]:{width}}  {code}  {rule_name(code)}{notes.get(code, '')}\n" for code in codes)
