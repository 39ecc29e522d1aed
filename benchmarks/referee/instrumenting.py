"""Rewrites a copy of a program, so that each name and attribute passes its value to `probe`."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from pathlib import Path

SIGHTINGS = "sightings.jsonl"
Place = tuple[str, int, int, int, int]  # a file, and a span in it
_NOT_VALUES = ("annotation", "returns", "pattern", "type_params")


def instrument(root: Path) -> list[Place]:
    """Gives the expressions and functions, which the sightings name by number."""
    places: list[Place] = []
    search_path = [str(Path(__file__).parents[2]), str(root)]  # for the probe, and for the program's own package
    header = f"__import__('sys').path += {search_path}\nimport {__package__}.probe as _probe_\n"
    header += f"_probe_.journal = {str(root / SIGHTINGS)!r}"
    for file in sorted(root.rglob("*.py")):
        source = file.read_bytes()
        try:
            tree = ast.parse(source)
        except SyntaxError:
            continue  # it cannot run either
        _Probes(str(file.relative_to(root)), source.splitlines(), places).visit(tree)
        futures = (at for at, each in enumerate(tree.body, 1) if getattr(each, "module", "") == "__future__")
        tree.body.insert(max(futures, default=ast.get_docstring(tree) is not None), ast.parse(header))
        file.write_text(ast.unparse(ast.fix_missing_locations(tree)), encoding="utf-8")
    return places


def _call(name: str, number: int, value: ast.expr) -> ast.Call:
    return ast.Call(ast.Attribute(ast.Name("_probe_"), name), [ast.Constant(number), value], [])


class _Probes(ast.NodeTransformer):
    def __init__(self, path: str, lines: list[bytes], places: list[Place]) -> None:
        self.path, self.lines, self.places = path, lines, places

    def _number(self, node: ast.AST) -> int:
        end = node.col_offset + len(node.arg.encode()) if isinstance(node, ast.arg) else node.end_col_offset
        end_line = node.lineno if isinstance(node, ast.arg) else node.end_lineno
        start, end = (
            len(self.lines[line - 1][:size].decode(errors="replace"))
            for line, size in ((node.lineno, node.col_offset), (end_line, end))
        )
        self.places.append((self.path, node.lineno, start, end_line, end))
        return len(self.places) - 1

    def _assigned(self, targets: Iterable[ast.expr | None]) -> Iterator[ast.expr]:
        """Reads the targets back, unless that would repeat a call."""
        for target in targets:
            if isinstance(target, ast.Tuple | ast.List):
                yield from self._assigned(target.elts)
            elif isinstance(target, ast.Name | ast.Attribute) and ast.Call not in map(type, ast.walk(target)):
                yield _call("seen", self._number(target), ast.parse(ast.unparse(target), mode="eval").body)

    def _entered(self, node: ast.FunctionDef | ast.Lambda) -> list[ast.expr]:
        given = node.args
        parameters = [*given.posonlyargs, *given.args, *given.kwonlyargs, *filter(None, (given.vararg, given.kwarg))]
        names = [each.arg for each in parameters]
        entry = _call("enter", self._number(node), ast.Dict([*map(ast.Constant, names)], [*map(ast.Name, names)]))
        return [entry, *(_call("seen", self._number(each), ast.Name(each.arg)) for each in parameters)]

    def generic_visit(self, node: ast.AST) -> ast.AST:
        kept = {name: vars(node).pop(name) for name in _NOT_VALUES if name in vars(node)}
        super().generic_visit(node)
        vars(node).update(kept)
        return node

    def visit_Name(self, node: ast.Name | ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        return _call("seen", self._number(node), node) if isinstance(node.ctx, ast.Load) else node

    def visit_Call(self, node: ast.Call) -> ast.Call:
        callee = node.func
        self.generic_visit(node)
        if isinstance(callee, ast.Name | ast.Attribute):
            node.func = callee  # no tensor is called
        return node

    def visit_NamedExpr(self, node: ast.NamedExpr) -> ast.expr:
        return _call("seen", self._number(node.target), self.generic_visit(node))

    def visit_Assign(self, node: ast.Assign | ast.AugAssign | ast.AnnAssign) -> list[ast.AST]:
        after = [*self._assigned(getattr(node, "targets", None) or [node.target])] if node.value else []
        return [self.generic_visit(node), *map(ast.Expr, after)]

    def visit_For(self, node: ast.For | ast.With) -> ast.AST:
        targets = [each.optional_vars for each in node.items] if isinstance(node, ast.With) else [node.target]
        first = [*self._assigned(targets)]
        self.generic_visit(node).body[:0] = map(ast.Expr, first)
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        always = ast.Tuple([*self._assigned([node.target]), ast.Constant(None)])
        self.generic_visit(node).ifs.insert(0, always)
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        first, at = self._entered(node), ast.get_docstring(node) is not None
        self.generic_visit(node).body[at:at] = map(ast.Expr, first)
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        first = self._entered(node)
        node.body = ast.Subscript(ast.Tuple([*first, self.generic_visit(node).body]), ast.Constant(-1))
        return node

    visit_Attribute = visit_Name
    visit_AugAssign = visit_AnnAssign = visit_Assign
    visit_With = visit_For
