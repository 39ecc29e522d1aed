"""Move, remove or indent a statement as whole lines."""

import re

from torchdevlint import ir
from torchdevlint.domain.sites import Site
from torchdevlint.findings import Edit
from torchdevlint.source.text import split_lines

# Prose only: `# fmt: off` and `# %%` mark a place, and a line with triple quotes may end a string.
_REMARK = re.compile(r"(?!.*(?::|'''|\"\"\"))#+ *[^\W\d].*")


def text_before(file: ir.File, offset: int) -> str:
    """On its line."""
    return file.text[file.offset_of(file.line_of(offset)) : offset]


def drop(statement: Site, leaves_block_empty: bool) -> list[Edit]:
    extent = _lines(statement, with_remarks=False)
    if leaves_block_empty or extent is None:
        return [Edit(*statement.node.span, "pass")]
    return [Edit(extent[1], extent[2], "")]


def unwrap(statement: Site, block: Site) -> list[Edit] | None:
    file, outer = statement.file, _lines(statement, with_remarks=False)
    first, last = map(file.line_of, block.node.span)
    body = file.text[file.offset_of(first) : file.offset_of(last + 1)]
    indent = text_before(file, block.node.span[0])
    # Indenting would change the value of a string that spans lines.
    if outer is None or indent.strip() or any(mark in body for mark in ('"""', "'''", "\\\n", "\\\r")):
        return None
    moved = (outer[0] + line.removeprefix(indent) if line.startswith(indent) else line for line in split_lines(body))
    return [Edit(outer[1], outer[2], "".join(moved))]


def put_under(statement: Site, test: str) -> list[Edit] | None:
    extent, start = _lines(statement, with_remarks=False), statement.node.span[0]
    if extent is None:
        return None
    step = "\t" if "\t" in extent[0] else " " * min(len(extent[0]) or 4, 4)
    return [Edit(start, start, f"if {test}:{statement.file.line_end}{extent[0]}{step}")]


def hoist(statement: Site, before: Site) -> list[Edit] | None:
    """The comments that introduce the statement go with it."""
    text = statement.file.text
    source, target = _lines(statement), _lines(before)
    if source is None or target is None or source[0] != target[0] or source[1] < target[2]:
        return None
    (_, start, end), place = source, target[1]
    moved = text[start:end]
    if not moved.endswith(("\n", "\r")):  # the file's last line: its end is the one before it
        line_end = "\r\n" if text[:start].endswith("\r\n") else text[start - 1]
        moved, start = moved + line_end, start - len(line_end)
    return [Edit(place, place, moved), Edit(start, end, "")]


def _lines(site: Site, *, with_remarks: bool = True) -> tuple[str, int, int] | None:
    """The indent and the extent of a statement that has its lines to itself."""
    file, (start, end) = site.file, site.node.span
    first, last = file.line_of(start), file.line_of(end)
    indent, rest = text_before(file, start), file.text[end : file.offset_of(last + 1)]
    while with_remarks and first > 1 and (above := file.line_text(first - 1)).startswith(indent):
        if not _REMARK.fullmatch(above, len(indent)):
            break
        first -= 1
    is_continued = first > 1 and file.line_text(first - 1).endswith("\\")
    if is_continued or indent.strip() or rest.partition("#")[0].strip() not in ("", ";"):
        return None
    return indent.rpartition("\f")[2], file.offset_of(first), file.offset_of(last + 1)
