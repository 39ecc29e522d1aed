"""Read annotations. They are evaluated as expressions, so aliases and imports count."""

from __future__ import annotations

from torchdevlint import ir
from torchdevlint.analysis.core import frames, joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import ClassValue
from torchdevlint.analysis.core.scopes import Scope
from torchdevlint.analysis.interpreter import imports
from torchdevlint.domain.values import Const, Declared, Either, External, GenericType, Opaque, Value
from torchdevlint.semantics import type_names

_DEEPEST = 4
_ANYTHING = Declared()


def read(context: Context, scope: Scope, node: ir.Instruction) -> Declared:
    def evaluate(part: ir.Instruction) -> Value:
        if path := ir.dotted(part):
            return imports.meaning(context, scope, path) or Opaque(path)
        frame = frames.outer_frame(context.checked, Scope(scope.file, scope))
        return context.detached(frame).evaluate(part)

    def meaning(value: Value, depth: int) -> Declared:
        if depth and type(value) is Const and isinstance(value.value, str):
            written = ir.expression(node.file, value.value)
            return meaning(evaluate(written), depth - 1) if written else _ANYTHING
        if depth and isinstance(value, Either | GenericType):
            given = list(joins.options(value)) if isinstance(value, Either) else value.arguments
            if type(value) is GenericType and _stands_for_first(value.name):
                return meaning(given[0], depth - 1)
            parts = [
                meaning(each, depth - 1) for each in given if type(each) is not Const or each.value not in (None, ...)
            ]
            return _union(parts) if isinstance(value, Either) else _generic(value.name, parts)
        if type(value) is ClassValue:
            return Declared(cls=value)
        return _named(value.name) if isinstance(value, External | Opaque) else _ANYTHING

    return meaning(evaluate(node), _DEEPEST)


def _stands_for_first(name: str) -> bool:
    return name.startswith("jaxtyping.") or name.rpartition(".")[2] in type_names.WRAPPERS


def _named(name: str) -> Declared:
    last = name.rpartition(".")[2]
    if type_names.is_tensor(name):
        return Declared(is_tensor=True)
    if last in type_names.NO_TENSORS:
        return Declared(may_be_other=True, may_be_tensor=False)
    return Declared(is_sequence=last in type_names.SEQUENCES, library=name)


def _union(parts: list[Declared]) -> Declared:
    if len(set(parts)) == 1:
        return parts[0]
    may_be_other = any(part.may_be_other for part in parts)
    may_be_tensor = not may_be_other or any(map(_has_tensor, parts))
    return Declared(all(part.is_tensor for part in parts), may_be_other, may_be_tensor)


def _has_tensor(declared: Declared) -> bool:
    return declared.is_tensor or any(map(_has_tensor, declared.members))


def _generic(name: str, parts: list[Declared]) -> Declared:
    last = name.rpartition(".")[2]
    if not parts or last not in type_names.UNIONS | type_names.COLLECTIONS | type_names.MAPPINGS:
        return _named(name)
    if last in type_names.UNIONS:
        return _union(parts)
    members = parts[-1:] if last in type_names.MAPPINGS else parts if last.lower() == "tuple" else parts[:1]
    is_plain = not any(member.may_be_tensor for member in members)
    library = "dict" if last in type_names.MAPPINGS else ""
    return Declared(False, is_plain, not is_plain, last in type_names.SEQUENCES, tuple(members), library=library)


def of_field(context: Context, cls: ClassValue, name: str) -> Declared:
    field = cls.fields[name][-1] if name in cls.fields else None
    return read(context, cls.scope, field.annotation) if type(field) is ir.Assign and field.annotation else _ANYTHING
