"""Where variables live."""

from __future__ import annotations

from torchdevlint.domain.values import Cells, Value
from torchdevlint.source.outline import SourceFile


class Scope:
    """The variables of one function run, or of a module when there is no parent."""

    __slots__ = ("cells", "file", "parent")

    def __init__(self, file: SourceFile, parent: Scope | None = None) -> None:
        self.file, self.parent = file, parent
        self.cells: Cells = {}

    @property
    def module(self) -> ModuleScope:
        scope = self
        while scope.parent:
            scope = scope.parent
        assert isinstance(scope, ModuleScope)
        return scope


class ModuleScope(Scope):
    __slots__ = ("imports", "rebound", "stars", "tried")

    def __init__(self, file: SourceFile) -> None:
        super().__init__(file)
        self.imports: list[Value] = []
        self.stars: list[Value] = []
        self.rebound: set[str] = set()
        self.tried: set[str] = set()  # the names that have been looked for in an imported module
