"""The code of one file that may concern a port, and what is said of a place in it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import libcst as cst

from torchdevlint.fixes.codemods.changes import Change, Surround
from torchdevlint.domain.sites import Activation, CallFacts, Checked, Role, Site
from torchdevlint.flow import flow_of
from torchdevlint.flow.tree import descendants
from torchdevlint.porting import chooser
from torchdevlint.porting.survey import Survey
from torchdevlint.semantics import cuda, porting_words
from torchdevlint.source import syntax
from torchdevlint.source.outline import SourceFile

_LOOKED_AT = (
    *(cst.Call, cst.Attribute, cst.Name, cst.Comparison, cst.BinaryOperation, cst.Import, cst.ImportFrom),
    *(cst.SimpleString, cst.FormattedString),
)


class Place(NamedTuple):
    site: Site
    changes: tuple[Change, ...]  # none where it cannot be ported
    problem: str = "works only with CUDA"
    advice: str = "port it by hand"
    needs_cuda: bool = True  # False for what only has to change with the placements, such as a guard


class Scan:
    def __init__(
        self, file: SourceFile, survey: Survey, spellings: Mapping[str, str], activation: Activation | None = None
    ) -> None:
        """`spellings` says what each of the chooser's functions is called in this file."""
        self.file, self.survey, self.flow, self._spellings = file, survey, flow_of(file), spellings
        self._activation = activation or Activation(Checked(file, (), CallFacts()), "", Role.SCRIPT, None, file.index)
        self.ported_tests: dict[cst.CSTNode, bool] = {}
        self.nodes: list[cst.CSTNode] = []
        habits = survey.habits
        names = {*spellings.values(), *habits.uploaders, *survey.type_aliases, *habits.gpu_flags, *habits.cuda_aliases}
        for piece in file.parts:
            index = piece.index
            if porting_words.may_concern(index.words, index.strings) or not names.isdisjoint(index.words):
                self.flow.add(piece.fragment)
                own = (each for each in piece.fragment.statements if not self._is_helper(each))
                self.nodes += (node for node in self.inside(own) if isinstance(node, _LOOKED_AT))

    def inside(self, parts: Iterable[cst.CSTNode]) -> list[cst.CSTNode]:
        """These and their descendants. The names in an import are no code."""
        return [node for part in parts for node in descendants(part) if node in self.flow.parents]

    def _is_helper(self, node: cst.CSTNode) -> bool:
        is_named = type(node) is cst.FunctionDef and node.name.value.rstrip("_") in porting_words.HELPERS
        return is_named and chooser.is_helper(self.file.index_of(node))

    def names_helper(self, code: str) -> bool:
        """`code` is the text of an edit of ours."""
        return any(name == code or f"{name}(" in code for name in self._spellings.values())

    def is_helper_call(self, call: cst.Call) -> bool:
        return type(call.func) is cst.Name and call.func.value in self._spellings.values()

    def calls_mover(self, node: cst.CSTNode) -> bool:
        return any(self.calls_helper(node, name) for name in chooser.MOVERS)

    def site(self, node: cst.CSTNode) -> Site:
        return Site(node, self.file.fragments[self.flow.start(node)[0]], self._activation)

    def helper(self, name: str) -> str:
        return self._spellings[name]

    def calls_helper(self, node: cst.CSTNode | None, name: str) -> bool:
        return type(node) is cst.Call and syntax.dotted(node.func) == self._spellings[name]

    @property
    def best_device(self) -> str:
        return f"{self.helper(chooser.BEST_DEVICE)}()"

    def given_to_chooser(self, gpu: cst.CSTNode) -> Change:
        """`gpu` -> `best_device(gpu)`"""
        return Surround(self.site(gpu), f"{self.helper(chooser.BEST_DEVICE)}(", ")")

    def callee(self, node: cst.CSTNode | None) -> str:
        return self.qualified(node.func) if type(node) is cst.Call else ""

    def qualified(self, node: cst.CSTNode) -> str:
        """An unbound `torch` has come with an `import *`."""
        name = cuda.exported_name(self.flow.qualified(node))
        root = syntax.root_of(node)
        if not name and type(root) is cst.Name and root.value == "torch" and not self.flow.definitions(root):
            return syntax.dotted(node) or ""
        if type(root) is cst.Name and root.value in self.survey.habits.cuda_aliases and root is not node:
            is_of_project = name.partition(".")[0] in {"", *self.survey.files}
            if is_of_project and all(each.imported for each in self.flow.definitions(root)) and syntax.dotted(node):
                return f"torch.cuda{str(syntax.dotted(node)).removeprefix(root.value)}"
        return name

    def rewrite(self, node: cst.CSTNode, *changes: Change, needs_cuda: bool = True) -> Place:
        return Place(self.site(node), changes, needs_cuda=needs_cuda)

    def obstacle(self, node: cst.CSTNode, problem: str, advice: str, *, needs_cuda: bool = True) -> Place:
        return Place(self.site(node), (), problem, advice, needs_cuda)
