"""The code of one file that may concern a port, and what is said of a place in it."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from torchdevlint import ir
from torchdevlint.domain.sites import Site
from torchdevlint.fixes.codemods.changes import Change, Surround
from torchdevlint.linker import Project
from torchdevlint.porting import chooser, words
from torchdevlint.porting.program import Program
from torchdevlint.semantics import cuda

_LOOKED_AT = (ir.Call, ir.Attribute, ir.Name, ir.Compare, ir.Binary, ir.Import, ir.Format)


class Place(NamedTuple):
    site: Site
    changes: tuple[Change, ...]  # none where it cannot be ported
    problem: str = "works only with CUDA"
    advice: str = "port it by hand"
    needs_cuda: bool = True  # False for what only has to change with the placements, such as a guard


class _Unseen(Project):
    """For the proofs, which must not read a file that is half ported: other files are unknown, and may use anything."""

    def load(self, path: str) -> None:
        return None

    def is_exported(self, file: ir.File) -> bool:
        return True


class Scan:
    def __init__(self, whole_file: Site, program: Program, spellings: Mapping[str, str]) -> None:
        """`spellings` says what each of the chooser's functions is called in this file."""
        self.file, self.site, self.program, self.helper = whole_file.file, whole_file.at, program, spellings
        self.project = _Unseen()
        self.best_device = f"{spellings[chooser.BEST_DEVICE]}()"
        self.has_accelerator = f"{spellings[chooser.HAS_ACCELERATOR]}()"
        self.memo: dict[object, Any] = {}  # for answers that depend on other files
        inside = (node for part in self._concerned_parts() for node in part.descendants)
        self.nodes = [node for node in inside if isinstance(node, _LOOKED_AT) or ir.string_of(node)]

    def _concerned_parts(self) -> Iterator[ir.Instruction]:
        program, tops = self.program, self.file.body.statements
        names = {*program.uploaders, *program.type_aliases, *program.gpu_flags, *program.cuda_aliases}
        names.update(self.helper.values())
        for top in (each for each in tops if each not in chooser.helpers_in(self.file)):
            parts = (*top.bases, *top.keywords, *top.decorators, *top.body.operands) if type(top) is ir.Class else [top]
            yield from (each for each in parts if words.may_concern(each) or each.usage.mentions(names))

    def names_helper(self, code: str) -> bool:
        """`code` is the text of an edit of ours."""
        return any(name == code or f"{name}(" in code for name in self.helper.values())

    def calls_helper(self, node: ir.Instruction | None, *names: str) -> bool:
        """Without names, any of them."""
        name = node.func.name if type(node) is ir.Call and type(node.func) is ir.Name else ""
        return name in (map(self.helper.get, names) if names else self.helper.values())

    def given_to(self, helper: str, node: ir.Instruction, *, inside: bool = False) -> Change:
        """`node` -> `helper(node)`"""
        return Surround(self.site(node), f"{self.helper[helper]}(", ")", inside)

    def callee(self, node: ir.Instruction | None) -> str:
        return self.qualified(node.func) if type(node) is ir.Call else ""

    def taker(self, argument: ir.Instruction) -> str:
        """The function that it is given to."""
        return self.callee(ir.call_of(argument))

    def qualified(self, node: ir.Instruction) -> str:
        """An unbound `torch` has come with an `import *`, and another file may hand `torch.cuda` on."""
        if node not in self.memo:
            name, path = cuda.exported_name(ir.qualified(node)), ir.dotted(node) or ""
            if type(root := ir.root_of(node)) is ir.Name:
                if not name and root.name == "torch" and not ir.definitions(root):
                    name = path
                elif root.name in self.program.cuda_aliases and "." in path:
                    is_of_project = not name or name.partition(".")[0] in self.program.module_names
                    if is_of_project and all(each.imported for each in ir.definitions(root)):
                        name = f"torch.cuda{path.removeprefix(root.name)}"
            self.memo[node] = name
        return str(self.memo[node])

    def rewrite(self, node: ir.Instruction, *changes: Change) -> Place:
        """For what needs CUDA."""
        return Place(self.site(node), changes)

    def adjust(self, node: ir.Instruction, *changes: Change) -> Place:
        """For what only has to change with the placements."""
        return Place(self.site(node), changes, needs_cuda=False)

    def obstacle(self, node: ir.Instruction, problem: str, advice: str) -> Place:
        """For what needs CUDA, and has no edit."""
        return Place(self.site(node), (), problem, advice)

    def doubt(self, node: ir.Instruction, problem: str, advice: str) -> Place:
        """For what may go wrong once the rest is ported."""
        return Place(self.site(node), (), problem, advice, needs_cuda=False)
