"""The prompts of a pasted session, which IPython takes off before it runs a cell."""

import re
from itertools import accumulate

from torchdevlint.findings import Edit
from torchdevlint.source.notebook_scopes import SHOWN, is_expression, parse
from torchdevlint.source.rewriting import Changes
from torchdevlint.source.text import split_lines

_FIRST = r"[ \t]*(?:>>>|In \[[\d *]*\]:)"
_PROMPT = re.compile(rf"{_FIRST}(?: |(?![^\r\n]))|[ \t]*\.{{3,}}(?:: ?| |(?![^\r\n]))")
# IPython looks at the first two lines, since a selection often starts just after the first prompt.
_IS_PASTED = re.compile(rf"(?:[ \t]*(?:#[^\r\n]*)?[\r\n])*(?:(?![^\r\n]*(?:'''|\"\"\"))[^\r\n]+[\r\n]+)?{_FIRST}\s")
_OUTPUT = re.compile(r"\s*(?:Out ?\[\d+\]:|tensor\(|device\(|Traceback )")


def without_prompts(cell: str) -> Changes:
    """What the session printed goes too. Other lines with no prompt are code, as they are to IPython."""
    edits: list[Edit] = []
    if not _IS_PASTED.match(cell):
        return Changes(edits, [])
    lines = split_lines(cell)
    starts = [0, *accumulate(map(len, lines))]
    prompts = [_PROMPT.match(line) for line in lines]
    prompted = [number for number, prompt in enumerate(prompts) if prompt]
    for number, following in zip(prompted, [*prompted[1:], len(lines)], strict=True):
        prompt = prompts[number]
        assert prompt is not None
        code, rest = lines[number][prompt.end() :], "".join(lines[number + 1 : following])
        is_output = bool(_OUTPUT.match(rest)) or not (parse(rest) or parse(code + rest) or rest[0] in "%!")
        shown = SHOWN if is_output and is_expression(code) else ""
        edits.append(Edit(starts[number], starts[number] + prompt.end(), shown))
        if is_output:
            edits.append(Edit(starts[number + 1], starts[following], re.sub(r"[^\r\n]", "", rest)))
    return Changes(edits, [])
