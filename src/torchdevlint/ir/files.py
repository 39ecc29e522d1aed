"""One file, lowered and bound."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from torchdevlint.findings import UnreadableSourceError
from torchdevlint.ir import instructions as ir
from torchdevlint.ir.binding import Binder, Binding, Scope
from torchdevlint.ir.usage import Usage
from torchdevlint.source.text import LineTable

_Subject = TypeVar("_Subject", bound="File | ir.Instruction")
_Rest = ParamSpec("_Rest")
_Answer = TypeVar("_Answer")


class File(LineTable):
    """`gaps` are the statements that could not be read. With a `refusal` none could, and the body is empty."""

    def __init__(
        self,
        path: str,
        text: str,
        body: ir.Block,
        gaps: Sequence[UnreadableSourceError] = (),
        refusal: UnreadableSourceError | None = None,
    ) -> None:
        super().__init__(text)
        self.path, self.body, self.gaps, self.refusal = path, body, gaps, refusal
        body.place(0, len(text))
        self.scope = Scope(self.body, None)
        self.instructions: list[ir.Instruction] = []
        self.named: dict[tuple[type, str], list[Any]] = {}
        self.bindings: dict[ir.Name, Binding] = {}
        self.stars: list[Binding] = []  # each may bind any name
        self.aliases: dict[str, str] = {}  # what each imported name stands for, wherever it is imported
        self.memo: dict[object, Any] = {}
        Binder(self).bind(self.body, self.scope)

    def reads_of(self, name: str) -> list[ir.Name]:
        """Every read of a variable of this name, in whatever scope."""
        return self.named.get((ir.Name, name), [])

    def attributes(self, name: str) -> list[ir.Attribute]:
        """Every `.name`, read or written."""
        return self.named.get((ir.Attribute, name), [])

    def functions(self, name: str) -> list[ir.Function]:
        return self.named.get((ir.Function, name), [])

    def classes(self, name: str) -> list[ir.Class]:
        return self.named.get((ir.Class, name), [])

    def all(self, kind: type[_Answer]) -> list[_Answer]:
        if kind not in self.memo:
            self.memo[kind] = [each for each in self.instructions if type(each) is kind]
        return cast("list[_Answer]", self.memo[kind])

    @cached_property
    def parts(self) -> list[ir.Instruction]:
        """The top-level statements, with the members of a class in its place."""
        return [
            part
            for each in self.body.statements
            for part in (each.body.statements if type(each) is ir.Class else [each])
        ]

    @cached_property
    def imports(self) -> set[str]:
        """The dotted names that it imports outside its functions."""
        return {each.imported.meaning for found in self.scope.bindings.values() for each in found if each.imported}

    @cached_property
    def names(self) -> frozenset[str]:
        """Of all that its code reads, defines, imports or passes by keyword, with the words of its short strings.

        `try` is among them if it has such a block.
        """
        words = (word for string in self.usage.strings for word in re.findall(r"\w+", string))
        return self.usage.words.union(words, (name for _, name in self.named), ["try"] if self.all(ir.Try) else [])

    @cached_property
    def usage(self) -> Usage:
        return self.usage_of(self.body)

    def usage_of(self, node: ir.Instruction) -> Usage:
        if node not in self.memo:
            self.memo[node] = Usage.of(node)
        return cast(Usage, self.memo[node])


def remembered(ask: Callable[Concatenate[_Subject, _Rest], _Answer]) -> Callable[Concatenate[_Subject, _Rest], _Answer]:
    """Keep the answer with the file of the first argument. Asked anew each time, a scan makes a long file quadratic."""

    @wraps(ask)
    def answer(subject: _Subject, /, *args: _Rest.args, **keywords: _Rest.kwargs) -> _Answer:
        memo = (subject.file if isinstance(subject, ir.Instruction) else cast(File, subject)).memo
        key = (ask, subject, *args, *keywords.items())
        if key not in memo:
            memo[key] = ask(subject, *args, **keywords)
        return cast(_Answer, memo[key])

    return answer
