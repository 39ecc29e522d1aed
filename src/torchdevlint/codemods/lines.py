"""Move a statement as whole lines, with the comments that introduce it."""

from __future__ import annotations

import re

from torchdevlint.domain.sites import Site
from torchdevlint.findings import Edit

# Prose only: `# fmt: off` and `# %%` mark a place, and a line with triple quotes may end a string.
_REMARK = re.compile(r"(?!.*(?::|'''|\"\"\"))#+ *[^\W\d].*")


def hoist(statement: Site, before: Site) -> list[Edit] | None:
    text = statement.fragment.file.text
    source, target = _lines(statement), _lines(before)
    if source is None or target is None or source[0] != target[0] or source[1] < target[2]:
        return None
    (_, start, end), place = source, target[1]
    moved = text[start:end]
    if not moved.endswith(("\n", "\r")):  # the file's last line: its end is the one before it
        line_end = "\r\n" if text[:start].endswith("\r\n") else text[start - 1]
        moved, start = moved + line_end, start - len(line_end)
    return [Edit(place, place, moved), Edit(start, end, "")]


def _lines(site: Site) -> tuple[str, int, int] | None:
    """The indent and the extent of a statement that has its lines to itself."""
    file, (start, end) = site.fragment.file, site.offsets
    first, last = file.line_of(start), file.line_of(end)
    indent, rest = file.text[file.offset_of(first) : start], file.text[end : file.offset_of(last + 1)]
    while first > 1 and (above := file.line_text(first - 1)).startswith(indent):
        if not _REMARK.fullmatch(above, len(indent)):
            break
        first -= 1
    is_continued = first > 1 and file.line_text(first - 1).endswith("\\")
    if is_continued or indent.strip() or rest.partition("#")[0].strip() not in ("", ";"):
        return None
    return indent.rpartition("\f")[2], file.offset_of(first), file.offset_of(last + 1)
