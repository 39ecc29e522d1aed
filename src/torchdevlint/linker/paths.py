"""What the code shows of a file's name, and whether two expressions name one file."""

import re
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from itertools import islice, product

from torchdevlint import ir
from torchdevlint.linker import values
from torchdevlint.linker.project import Project

_MOST_SPELLINGS = 12
_LONGEST_TRAIL = 6
_PASS_ON = frozenset({"open", "str", "fspath", "abspath", "expanduser", "realpath", "resolve"})
_JOIN = frozenset({"join", "joinpath", "Path"})
_FIELD = re.compile(r"\{[^{}]*\}|%[-#0 +\d.]*[a-z]")
# A part that is not known stands in these brackets, under its last name.
_UNKNOWN = re.compile("<[^>]*>")


def spellings(project: Project, node: ir.Instruction, depth: int = _LONGEST_TRAIL) -> list[str]:
    """Each way in which it may be put together."""

    def joined(parts: Iterable[str | ir.Instruction], separator: str = "") -> list[str]:
        each = ([part] if isinstance(part, str) else spellings(project, part, depth) for part in parts)
        return [separator.join(way) for way in islice(product(*each), _MOST_SPELLINGS)]

    def filled(template: ir.Instruction, fields: list[ir.Instruction]) -> list[str]:
        texts = _FIELD.split(spellings(project, template, depth)[0])
        given: list[str | ir.Instruction] = [*fields, *["<>"] * len(texts)]
        return joined([part for pair in zip(texts, given, strict=False) for part in pair][:-1])

    holders = [each.holder for each in ir.definitions(node)] if type(node) is ir.Name else []
    match node:
        case ir.Const(str(text)):
            return [text]
        case ir.Format(parts):
            return joined(parts)
        case ir.Binary("+" | "/" as operator, left, right):
            return joined([left, right], operator.strip("+"))
        case ir.Binary("%", left, right):
            return filled(left, right.elements if type(right) is ir.Collection else [right])
        case ir.Call(ir.Attribute(template, "format")):
            return filled(template, node.positional)
        case ir.Call(func) if ir.name_of(func) in _PASS_ON | _JOIN:
            owner = [] if ir.qualified(func) or type(func) is not ir.Attribute else [func.value]
            parts = [*owner, *node.positional]
            return joined(parts if ir.name_of(func) in _JOIN else parts[:1], "/")
        case ir.Name() if len(holders) == 1 and type(holders[0]) is ir.Enter:
            return spellings(project, holders[0].manager, depth)
    found = [each for each in values.sources(project, node) if not ir.is_const(each, None)] if depth else []
    ways = (way for each in found for way in spellings(project, each, depth - 1))
    # Two functions' variables of one name have nothing to do with each other.
    scope = node.function.order if type(node) is ir.Name and node.function else ""
    return list(dict.fromkeys(islice(ways, _MOST_SPELLINGS))) or [f"<{ir.last_name(node)}{scope}>"]


def known_end(spelling: str, default_of: Callable[[str], str | None]) -> str:
    """What follows the last part that is not known and has no default, as a relative path."""
    filled = _UNKNOWN.sub(lambda part: default_of(part[0].strip("<>")) or part[0], spelling)
    return _UNKNOWN.split(filled)[-1].lstrip("/")


def is_same_file(first: str, second: str) -> bool:
    """They agree in the written part of the name, or else in the variables that it comes from."""
    (first_folder, _, first_name), (second_folder, _, second_name) = first.rpartition("/"), second.rpartition("/")
    folders = [set(re.findall(r"\w+", _UNKNOWN.sub("", each))) for each in (first_folder, second_folder)]
    if all(folders) and folders[0].isdisjoint(folders[1]):
        return False
    one, other = (_UNKNOWN.sub("*", each) for each in (first_name, second_name))
    if all(re.search(r"[^\W_]", each.partition(".")[0]) for each in (one, other)):
        return fnmatchcase(one, other) or fnmatchcase(other, one)
    return first_name == second_name and ("<>" not in first_name or re.search(r"<\w", first_name) is not None)
