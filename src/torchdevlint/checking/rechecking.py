"""The last net of `--fix`: a fix that leaves its own finding in place, or causes a new one, is not safe."""

from collections import Counter
from collections.abc import Callable

from torchdevlint.findings import Finding
from torchdevlint.source.text import apply_edits, independent_fixes

# Each trial is a whole analysis. The fixes that these do not clear are unsafe.
_MOST_TRIALS = 24
# What comes of a mismatch is judged only once that is fixed. A `.numpy()` on it is then repaired in the next round.
_HIDES = {"TDL102": "TDL107"}


def recheck(text: str, findings: list[Finding], detect: Callable[[str], list[Finding]]) -> list[Finding]:
    """`findings`, with such fixes marked unsafe. The first trial is the text of the next round, so it costs nothing."""
    known = detect(text)

    def is_clean(batch: list[Finding]) -> bool:
        fixed = {(each.cell, each.span, each.code) for each in batch}
        left = Counter(each.code for each in known if (each.cell, each.span, each.code) not in fixed)
        after = detect(apply_edits(text, independent_fixes(batch)[1]))
        hidden = {_HIDES.get(each.code) for each in batch}
        return Counter(each.code for each in after if not (each.code in hidden and each.fix and each.fix.safe)) <= left

    doubtful: set[Finding] = set()
    waiting: list[list[Finding]] = []
    for _ in range(_MOST_TRIALS):
        safe = [each for each in findings if each.fix and each.fix.safe and each not in doubtful]
        batch = waiting.pop() if waiting else independent_fixes(safe)[0]
        if not batch or is_clean(batch):
            if not waiting and batch == independent_fixes(safe)[0]:
                break
        elif half := len(batch) // 2:
            waiting += (batch[:half], batch[half:])
        else:
            doubtful.update(batch)
    else:
        doubtful.update(findings)
    return [
        each._replace(fix=each.fix._replace(safe=False)) if each.fix and each in doubtful else each for each in findings
    ]
