"""Sets aside the files of one run that can have no finding, reading each project file that they import only once."""

from __future__ import annotations

from pathlib import Path

from torchdevlint.checking.check import has_suppressions_to_judge
from torchdevlint.checking.documents import may_hold_tensors
from torchdevlint.ir.reach import Reach
from torchdevlint.settings import Settings
from torchdevlint.linker import Project


class Sieve:
    def __init__(self) -> None:
        self._reaches: dict[tuple[Path, ...], Reach] = {}

    def keeps(self, text: str, path: Path, settings: Settings, *, is_cell: bool = False) -> bool:
        roots = settings.source_roots
        if roots not in self._reaches:
            self._reaches[roots] = Reach(Project(roots))
        reach = self._reaches[roots]
        return may_hold_tensors(text, path, reach, is_cell=is_cell) or has_suppressions_to_judge(text, path, settings)
