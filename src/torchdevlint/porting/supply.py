"""Give a ported file the helpers that it now calls: an import of the shared module, or the functions themselves."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import libcst as cst

from torchdevlint.findings import Edit
from torchdevlint.flow import flow_of
from torchdevlint.porting import chooser
from torchdevlint.source.outline import SourceFile


def missing(file: SourceFile, spellings: Mapping[str, str]) -> list[str]:
    read = file.index.variables - chooser.provided(file)
    return [helper for helper, name in spellings.items() if name in read]


def edits(file: SourceFile, spellings: Mapping[str, str], module: str | None) -> Iterator[Edit]:
    """Each is enough alone. The later ones are for a notebook in which a magic's cell holds the imports."""
    helpers, flow = missing(file, spellings), flow_of(file)
    fragments = {part.fragment.start: part.fragment for piece in file.pieces for part in (piece, *piece.members)}

    def lines_of(node: cst.CSTNode) -> list[int]:
        return [file.line_of(offset) for offset in fragments[flow.start(node)[0]].positions.offsets(node)]

    first_use = min((read for helper in helpers for read in flow.reads_of(spellings[helper])), key=flow.start)
    user = next(each for each in (first_use, *flow.ancestors(first_use)) if flow.parents[each] is flow.root)
    user_line = lines_of(next(iter(getattr(user, "decorators", ())), user))[0]
    bindings = [*flow.stars, *(each for found in flow.module.bindings.values() for each in found if each.imported)]
    imports = {each: lines_of(each.holder)[1] for each in bindings if flow.parents[each.holder] is flow.root}
    after_imports = [line + 1 for line in imports.values() if line < user_line]
    for line in (max(after_imports, default=user_line), user_line):
        if module:
            names = (
                helper if spellings[helper] == helper else f"{helper} as {spellings[helper]}" for helper in helpers
            )
            text = f"from {module} import {', '.join(sorted(names))}\n"
        else:
            bound = {
                name
                for name in ("os", "torch")
                for each in flow.module.bindings.get(name, ())
                if imports.get(each, line) < line
            }
            text = _inline(file, helpers, spellings, bound, line)
        yield Edit(file.offset_of(line), file.offset_of(line), text.replace("\n", file.line_end))


def _inline(file: SourceFile, helpers: list[str], spellings: Mapping[str, str], bound: set[str], line: int) -> str:
    if spellings[chooser.BEST_DEVICE] not in chooser.provided(file):
        helpers = [chooser.BEST_DEVICE, *helpers]
    needed = ["os", "torch"] if chooser.BEST_DEVICE in helpers else []
    imports = "".join(f"import {name}\n" for name in needed if name not in bound)
    blank = next(count for count in range(3) if count == 2 or file.line_text(line + count).strip())
    return f"{imports}\n\n{chooser.definitions(helpers, spellings)}" + "\n" * (2 - blank)
