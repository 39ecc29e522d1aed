"""Give a ported file the helpers that it now calls: an import of the shared module, or the functions themselves."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import libcst as cst

from torchdevlint.findings import Edit
from torchdevlint.flow import flow_of
from torchdevlint.porting import chooser
from torchdevlint.porting.survey import Survey
from torchdevlint.source.outline import SourceFile


class Supply(NamedTuple):
    edits: list[Edit]  # each is enough alone; a later one serves a notebook whose imports stand under a magic
    imported: list[str]  # the helpers that come from the shared module


def supply(file: SourceFile, survey: Survey, spellings: Mapping[str, str], module: str | None) -> Supply | None:
    """None if the file lacks no helper."""
    read = file.index.variables - chooser.provided(file)
    helpers, flow = [helper for helper, name in spellings.items() if name in read], flow_of(file)
    if not helpers:
        return None

    def lines_of(node: cst.CSTNode) -> list[int]:
        return [file.line_of(offset) for offset in file.fragments[flow.start(node)[0]].positions.offsets(node)]

    first_use = min((read for helper in helpers for read in flow.reads_of(spellings[helper])), key=flow.start)
    user = next(each for each in (first_use, *flow.ancestors(first_use)) if flow.parents[each] is flow.root)
    user_line = lines_of(next(iter(getattr(user, "decorators", ())), user))[0]
    bindings = [*flow.stars, *(each for found in flow.module.bindings.values() for each in found if each.imported)]
    ends = {each: lines_of(each.holder)[1] for each in bindings if flow.parents[each.holder] is flow.root}
    # A statement after a semicolon may go on for more lines.
    earlier = [each for each, line in ends.items() if line < user_line and _ends_statement(file, line)]

    # Variables such as OMP_NUM_THREADS are set before torch is imported, so it is imported no sooner than it was.
    has_torch = any(each.imported is None or each.imported.partition(".")[0] == "torch" for each in earlier)
    is_shared = module and (has_torch or not (survey.habits.sets_environment or "torch" in file.index.words))
    if is_shared:
        names = (helper if spellings[helper] == helper else f"{helper} as {spellings[helper]}" for helper in helpers)
        text = f"from {module} import {', '.join(sorted(names))}\n"
    else:
        found = {name: flow.module.bindings.get(name, []) for name in ("os", "torch")}
        unbound = [
            name
            for name in found
            if {*found[name]}.isdisjoint(earlier) or any(each.imported != name for each in found[name])
        ]
        needed = (
            helpers if spellings[chooser.BEST_DEVICE] in chooser.provided(file) else [chooser.BEST_DEVICE, *helpers]
        )
        text = "\n\n" + chooser.definitions(needed, survey, spellings, unbound)
    lines = (max((ends[each] + 1 for each in earlier), default=user_line), user_line)
    return Supply(list(_insertions(file, text, lines)), helpers if is_shared else [])


def _ends_statement(file: SourceFile, line: int) -> bool:
    return len(file.pieces) == 1 or any(piece.fragment.end == file.offset_of(line + 1) for piece in file.pieces)


def _insertions(file: SourceFile, text: str, lines: tuple[int, int]) -> Iterator[Edit]:
    for line in lines:
        blank = next(count for count in range(3) if count == 2 or file.line_text(line + count).strip())
        spaced = text + "\n" * (2 - blank) if text.startswith("\n") else text
        offset = file.offset_of(line)
        yield Edit(offset, offset, (spaced if offset else spaced.lstrip()).replace("\n", file.line_end))
