"""Where variables live."""

from __future__ import annotations

from torchdevlint import ir
from torchdevlint.domain.values import Cells, Value


class Scope:
    """The variables of one function run, or of a module when there is no parent."""

    __slots__ = ("cells", "file", "parent")

    def __init__(self, file: ir.File, parent: Scope | None = None) -> None:
        self.file, self.parent = file, parent
        self.cells: Cells = {}

    def holder_of(self, name: str | None) -> Scope:
        """The nearest scope that has this variable, or else the module's."""
        scope = self
        while name not in scope.cells and scope.parent:
            scope = scope.parent
        return scope

    @property
    def module(self) -> ModuleScope:
        scope = self.holder_of(None)
        assert isinstance(scope, ModuleScope)
        return scope


class ModuleScope(Scope):
    __slots__ = ("imports", "rebound", "stars", "tried")

    def __init__(self, file: ir.File) -> None:
        super().__init__(file)
        self.imports: list[Value] = []
        self.stars: list[Value] = []
        self.rebound: set[str] = set()
        self.tried: set[str] = set()  # the names that have been looked for in an imported module


def bound_names(statement: ir.Instruction) -> list[str]:
    """The variables of its own scope to which it may give a value."""
    if isinstance(statement, ir.Function | ir.Class):
        return [statement.name]
    parts = [each for each in statement.descendants if each.scope is statement.scope]
    names = [each.name for each in parts if type(each) is ir.Name and each.stored]
    return [*dict.fromkeys(names + [name.name for each in parts if type(each) is ir.Import for name in each.names])]
