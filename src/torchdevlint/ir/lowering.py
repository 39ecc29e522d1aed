"""Lower LibCST's statements. With `lower_values`, this is the only code that reads a syntax tree."""

from collections.abc import Iterable, Iterator
from typing import Any

import libcst as cst

from torchdevlint.ir import instructions as ir
from torchdevlint.ir.lower_values import ValueLowering


class Lowering(ValueLowering):
    def statements(self, nodes: Iterable[Any]) -> Iterator[ir.Instruction]:
        for node in nodes:
            if type(node) is cst.SimpleStatementLine:
                yield from self.statements(node.body)
            else:
                yield self.statement(node)

    def statement(self, node: Any) -> Any:
        outer, decorators = len(self.starts), []
        for each in getattr(node, "decorators", ()):
            self.take("@")
            decorators.append(self.lower(each.decorator))
        inner = len(self.starts)
        if getattr(node, "asynchronous", None):
            self.take("async")
        made = self.placed(inner, getattr(self, f"visit_{type(node).__name__}")(node))
        if decorators:
            made.decorators = decorators
        if type(getattr(node, "semicolon", None)) is cst.Semicolon:
            self.take(";")
        made.outer_span = self.since(outer)
        return made

    def block(self, node: Any) -> Any:
        """Of a suite, or of the `else` or `finally` around one."""
        if node is None:
            return None
        suite = node if isinstance(node, cst.BaseSuite) else node.body
        return self.placed(len(self.starts), ir.Block(list(self.statements(suite.body))))

    def visit_Expr(self, node: cst.Expr) -> ir.Discard:
        return ir.Discard(self.lower(node.value))

    def visit_Pass(self, node: cst.Pass) -> ir.Discard:
        self.take("pass")
        return ir.Discard(self.placed(len(self.starts) - 1, ir.Const(None)))

    def visit_Assign(self, node: cst.Assign) -> ir.Assign:
        return ir.Assign([self.lower(each.target) for each in node.targets], None, self.lower(node.value))

    def visit_AnnAssign(self, node: cst.AnnAssign) -> ir.Assign:
        return ir.Assign([self.lower(node.target)], self.lower(node.annotation.annotation), self.lower(node.value))

    def visit_TypeAlias(self, node: cst.TypeAlias) -> ir.Assign:
        self.take("type")
        target = self.lower(node.name)
        self._pass_over(node.type_parameters)
        return ir.Assign([target], None, self.lower(node.value))

    def visit_AugAssign(self, node: cst.AugAssign) -> ir.Update:
        target = self.lower(node.target)
        return ir.Update(self.operator(node.operator), target, self.lower(node.value))

    def visit_Del(self, node: cst.Del) -> ir.Delete:
        self.take("del")
        return ir.Delete(self.lower(node.target))

    def visit_Global(self, node: cst.Global | cst.Nonlocal) -> ir.Declare:
        self.take(kind := type(node).__name__.lower())
        return ir.Declare(kind, [self._dotted(each.name) for each in node.names])

    visit_Nonlocal = visit_Global

    def visit_Break(self, node: cst.Break | cst.Continue) -> ir.Jump:
        self.take(kind := type(node).__name__.lower())
        return ir.Jump(kind)

    visit_Continue = visit_Break

    def visit_Return(self, node: cst.Return) -> ir.Return:
        self.take("return")
        return ir.Return(self.lower(node.value))

    def visit_Raise(self, node: cst.Raise) -> ir.Raise:
        self.take("raise")
        return ir.Raise(self.lower(node.exc), self.lower(node.cause and node.cause.item))

    def visit_Assert(self, node: cst.Assert) -> ir.Assert:
        self.take("assert")
        return ir.Assert(self.lower(node.test), self.lower(node.msg))

    def _dotted(self, node: Any) -> str:
        if type(node) is cst.Attribute:
            return f"{self._dotted(node.value)}.{self._dotted(node.attr)}"
        self.take(node.value)
        return str(node.value)

    def _aliases(self, nodes: Iterable[cst.ImportAlias]) -> list[tuple[str, str | None]]:
        return [(self._dotted(each.name), self._dotted(each.asname.name) if each.asname else None) for each in nodes]

    def visit_Import(self, node: cst.Import) -> ir.Import:
        self.take("import" if type(node) is cst.Import else "lazy")
        return ir.Import([ir.Imported(module, 0, None, alias) for module, alias in self._aliases(node.names)])

    def visit_ImportFrom(self, node: cst.ImportFrom) -> ir.Import:
        self.take("from" if type(node) is cst.ImportFrom else "lazy")
        module = self._dotted(node.module) if node.module else ""
        if isinstance(node.names, cst.ImportStar):
            self.take("*")
        names = [("*", None)] if isinstance(node.names, cst.ImportStar) else self._aliases(node.names)
        if node.rpar:
            self.take(")")
        return ir.Import([ir.Imported(module, len(node.relative), *each) for each in names])

    visit_LazyImport, visit_LazyImportFrom = visit_Import, visit_ImportFrom

    def visit_FunctionDef(self, node: cst.FunctionDef) -> ir.Function:
        self.take("def")
        target = self.lower(node.name)
        self._pass_over(node.type_parameters)
        self.take("(")
        signature = self.signature(node.params)
        self.take(")")
        if node.returns:
            self.take("->")
        returns = self.lower(node.returns and node.returns.annotation)
        return ir.Function(target, signature, self.block(node.body), [], returns, node.asynchronous is not None)

    def visit_ClassDef(self, node: cst.ClassDef) -> ir.Class:
        self.take("class")
        target = self.lower(node.name)
        self._pass_over(node.type_parameters)
        if type(node.lpar) is cst.LeftParen:
            self.take("(")
        bases, keywords = ([self.argument(each) for each in part] for part in (node.bases, node.keywords))
        return ir.Class(target, self.block(node.body), [each.value for each in bases], keywords, [])

    def visit_If(self, node: cst.If, keyword: str = "if") -> ir.If:
        self.take(keyword)
        made = ir.If(self.lower(node.test), self.block(node.body), None)
        if type(node.orelse) is cst.If:
            made.orelse = self.placed(len(self.starts), self.visit_If(node.orelse, "elif"))
        else:
            made.orelse = self.block(node.orelse)
        return made

    def visit_For(self, node: cst.For) -> ir.For:
        self.take("for")
        return ir.For(self.lower(node.target), self.lower(node.iter), self.block(node.body), self.block(node.orelse))

    def visit_While(self, node: cst.While) -> ir.While:
        self.take("while")
        return ir.While(self.lower(node.test), self.block(node.body), self.block(node.orelse))

    def visit_With(self, node: cst.With) -> ir.With:
        self.take("with")
        if type(node.lpar) is cst.LeftParen:
            self.take("(")
        items = [
            self.placed(len(self.starts), ir.Enter(self.lower(each.item), self.lower(each.asname and each.asname.name)))
            for each in node.items
        ]
        return ir.With(items, self.block(node.body))

    def visit_Try(self, node: cst.Try | cst.TryStar) -> ir.Try:
        self.take("try")
        body, handlers = self.block(node.body), [self.statement(each) for each in node.handlers]
        return ir.Try(body, handlers, self.block(node.orelse), self.block(node.finalbody))

    def visit_ExceptHandler(self, node: cst.ExceptHandler) -> ir.Handler:
        self.take("except")
        return ir.Handler(self.lower(node.type), self.lower(node.name and node.name.name), self.block(node.body))

    visit_TryStar, visit_ExceptStarHandler = visit_Try, visit_ExceptHandler

    def visit_Match(self, node: cst.Match) -> ir.If:
        self.take("match")
        mark, subject, arms = len(self.starts), self.lower(node.subject), list[ir.If]()
        for case in node.cases:
            mark = len(self.starts) if arms else mark
            self.take("case")
            test: ir.Instruction = self.placed(mark, self._pattern(case.pattern, None if arms else subject))
            if case.guard:
                test = self.placed(mark, ir.Logic("and", test, self.lower(case.guard)))
            arms.append(self.placed(mark, ir.If(test, self.block(case.body), None)))
        last = node.cases[-1]
        takes_all = type(last.pattern) is cst.MatchAs and not (last.pattern.name or last.guard) and len(arms) > 1
        rest: ir.If | ir.Block | None = arms.pop().body if takes_all else None
        for arm in reversed(arms):
            arm.place(arm.span[0], self.at)
            arm.orelse, rest = rest, arm
        return arms[0]

    def _pattern(self, node: cst.CSTNode, subject: ir.Instruction | None) -> ir.Pattern:
        made = ir.Pattern(subject, [], [])
        for holder, part in _expressions_in(node):
            is_capture = part is getattr(holder, "name", None) or part is getattr(holder, "rest", None)
            lowered = self.lower(part)
            if type(holder) is not cst.MatchKeywordElement:
                (made.captures if is_capture else made.values).append(lowered)
        return made

    def _pass_over(self, node: cst.CSTNode | None) -> None:
        for _, part in _expressions_in(node) if node else ():
            self.lower(part)


def _expressions_in(node: cst.CSTNode) -> Iterator[tuple[cst.CSTNode, cst.BaseExpression]]:
    for child in node.children:
        if isinstance(child, cst.BaseExpression):
            yield node, child
        else:
            yield from _expressions_in(child)
