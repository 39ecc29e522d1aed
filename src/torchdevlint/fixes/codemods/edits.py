"""Turn changes into the smallest edits of the text, placed by the LibCST nodes that they concern."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from typing import Any

import libcst as cst

from torchdevlint.fixes.codemods import changes, lines, naming, scopes
from torchdevlint.domain.sites import Site
from torchdevlint.findings import Edit, Fix
from torchdevlint.source import syntax
from torchdevlint.source.text import in_order

# These take `.suffix` without parentheses.
_ATOMS = (cst.Name, cst.Attribute, cst.Call, cst.Subscript, cst.List, cst.ListComp, cst.Dict)
# These cannot stand bare as an argument among others.
_NEED_PARENTHESES = (cst.Tuple, cst.GeneratorExp, cst.Yield, cst.NamedExpr)


_COPYING = (changes.Hoist, changes.AssignBack, changes.MoveInside, changes.Unwrap)
_TORCH_NAME = re.compile(r"(?<![\w.])torch\.[\w.]+")


class _ShapeError(Exception):
    """The code has a shape for which this change is not defined."""


def build(remedy: changes.Remedy) -> Fix | None:
    edits: list[Edit] = []
    for change in remedy.changes:
        sites = [part for part in change if isinstance(part, Site)]
        if not all(site.is_checked for site in sites):
            return None
        try:
            made = _BUILDERS[type(change)](change)
            copies_code = isinstance(change, _COPYING)
            edits += (_spaced(edit if copies_code else _requoted(edit, sites[0]), sites[0]) for edit in made)
        except _ShapeError:
            return None
    imports = dict.fromkeys(edit for edit in edits if edit.replacement.startswith(naming.IMPORT_TORCH))
    return Fix(remedy.title, remedy.safe, tuple(in_order([*imports, *(edit for edit in edits if edit not in imports)])))


def can_build(change: changes.Change) -> bool:
    return build(changes.remedy("", change)) is not None


def _requoted(edit: Edit, site: Site) -> Edit:
    """Follow the file's quotes, and inside an f-string avoid its own, which Python before 3.12 does not allow."""
    strings = site.fragment.positions.strings_around(site.node)
    if any(
        isinstance(part, cst.FormattedStringExpression) and part.equal for string in strings for part in string.parts
    ):
        raise _ShapeError  # `f"{x=}"` prints its own source
    taken = {string.end[0] for string in strings}
    quote = "'" if taken == {'"'} or (not taken and site.fragment.file.prefers_single_quotes) else '"'
    text = re.sub(r"[\"']([\w:]+)[\"']", rf"{quote}\1{quote}", edit.replacement)
    # An edit may lie outside the string, as an import does.
    is_inside = any(start < edit.start < end for start, end in map(site.fragment.positions.offsets, strings))
    if is_inside and not taken.union("\\#\r\n").isdisjoint(text):
        raise _ShapeError
    return edit._replace(replacement=text)


def _spaced(edit: Edit, site: Site) -> Edit:
    """Keep a new name apart from a keyword that touched a quote or bracket, as in `else"cuda"`."""
    text, new = site.fragment.file.text, edit.replacement
    before, after = text[edit.start - 1 : edit.start], text[edit.end : edit.end + 1]
    if re.fullmatch(r"\w\w", before + (new[:1] or after)):
        new = f" {new}"
    if re.fullmatch(r"\w\w", new[-1:] + after):
        new = f"{new} "
    return edit._replace(replacement=new)


def _outer(site: Site, node: cst.CSTNode | None = None) -> tuple[int, int]:
    return site.fragment.positions.outer_offsets(node or site.node)


def _insert(offset: int, text: str) -> Edit:
    return Edit(offset, offset, text)


def _call(site: Site) -> cst.Call:
    if not isinstance(site.node, cst.Call):
        raise _ShapeError
    return site.node


def _method(site: Site) -> cst.Attribute:
    function = _call(site).func
    if not isinstance(function, cst.Attribute) or function.lpar:
        raise _ShapeError
    return function


def _add_keyword(change: changes.AddKeyword) -> list[Edit]:
    value, imports = _with_torch_names(change.call, change.value)
    return [*imports, *_add_argument(change, f"{change.name}={value}")]


def _add_argument(change: changes.AddKeyword, keyword: str) -> list[Edit]:
    site = change.call
    call, file = _call(site), site.fragment.file
    if ":=" in keyword or any(part.keyword and part.keyword.value == change.name for part in call.args):
        raise _ShapeError
    if not call.args:
        return [_insert(site.offsets[1] - 1, keyword)]
    last = call.args[-1]
    end = _outer(site, last.value)[1]
    if isinstance(last.value, cst.GeneratorExp) and not last.value.lpar:
        return [_insert(_outer(site, last.value)[0], "("), _insert(end, f"), {keyword}")]
    start = _outer(site, last.keyword or last.value)[0]
    indent = file.text[file.offset_of(file.line_of(start)) : start].rstrip("*")
    line = file.line_of(end)
    rest = file.text[end : file.offset_of(line + 1)]
    if not indent.strip() and (own_line := re.fullmatch(r",\s*?(?:#[^\r\n]*)?(\r\n?|\n)", rest)):
        return [_insert(file.offset_of(line + 1), f"{indent}{keyword},{own_line[1]}")]
    return [_insert(end, f", {keyword}")]


def _add_first_argument(change: changes.AddFirstArgument) -> list[Edit]:
    site, call = change.call, _call(change.call)
    if not call.args:
        return _written(site, _insert(site.offsets[1] - 1, change.value))
    first = call.args[0]
    if first.star or (isinstance(first.value, cst.GeneratorExp) and not first.value.lpar):
        raise _ShapeError
    file, start = site.fragment.file, _outer(site, first.keyword or first.value)[0]
    line = file.line_of(start)
    indent = file.text[file.offset_of(line) : start]
    if indent.strip():
        return [_insert(start, f"{change.value}, ")]
    line_end = file.text[file.offset_of(line - 1) + len(file.line_text(line - 1)) : file.offset_of(line)]
    return [_insert(start, f"{change.value},{line_end}{indent}")]


def _drop_argument(change: changes.DropArgument) -> list[Edit]:
    site, arguments = change.call, _call(change.call).args
    index = next((i for i, argument in enumerate(arguments) if argument.value is change.value.node), None)
    if index is None or arguments[index].star:
        raise _ShapeError
    dropped = arguments[index]
    if not dropped.keyword and any(not later.keyword and later.star != "**" for later in arguments[index + 1 :]):
        raise _ShapeError  # the later arguments would change their meaning
    start, end = _outer(site, dropped.keyword or dropped.value)[0], _outer(site, dropped.value)[1]
    if index:
        start = _outer(site, arguments[index - 1].value)[1]
    elif len(arguments) > 1 and not arguments[1].star:
        end = _outer(site, arguments[1].keyword or arguments[1].value)[0]
    elif isinstance(dropped.comma, cst.Comma):
        raise _ShapeError
    return [_without_loss(site, Edit(start, end, ""))]


def _without_loss(site: Site, edit: Edit) -> Edit:
    """Refuse to delete a comment, or an assignment inside an expression."""
    if re.search("#|:=", site.fragment.file.text[edit.start : edit.end]):
        raise _ShapeError
    return edit


def _append(change: changes.Append) -> list[Edit]:
    node = change.expression.node
    if not isinstance(node, cst.BaseExpression) or isinstance(node, cst.StarredElement):
        raise _ShapeError
    start, end = _outer(change.expression)
    if isinstance(node, _ATOMS) or node.lpar:
        return _written(change.expression, _insert(end, change.suffix))
    return _written(change.expression, _insert(start, "("), _insert(end, f"){change.suffix}"))


def _replace(change: changes.Replace) -> list[Edit]:
    return _written(change.target, Edit(*change.target.offsets, change.text))


def _surround(change: changes.Surround) -> list[Edit]:
    site = change.expression
    ends = site.offsets if change.inside else _outer(site)
    return _written(site, Edit(ends[0], ends[0], change.before), Edit(ends[1], ends[1], change.after))


def _keep_only(change: changes.KeepOnly) -> list[Edit]:
    (start, end), (first, last) = change.whole.offsets, _outer(change.part)
    return _written(change.whole, Edit(start, first, change.before), Edit(last, end, change.after))


def _written(site: Site, *edits: Edit) -> list[Edit]:
    """Those that change something, with torch spelled as the file imports it."""
    result: list[Edit] = []
    for edit in edits:
        text, imports = _with_torch_names(site, edit.replacement)
        if text or edit.start < edit.end:
            result += (*imports, _without_loss(site, edit._replace(replacement=text)))
    return result


def _method_to_function(change: changes.MethodToFunction) -> list[Edit]:
    site, method, arguments = change.call, _method(change.call), _call(change.call).args
    start, end = _outer(site, method.value)
    opening = site.fragment.file.text.index("(", site.at(method.attr).offsets[1]) + 1
    return _written(site, _insert(start, f"{change.name}("), Edit(end, opening, ", " if arguments else ""))


def _of_lines(edits: list[Edit] | None) -> list[Edit]:
    if edits is None:
        raise _ShapeError
    return edits


def _put_under(change: changes.PutUnder) -> list[Edit]:
    test, imports = _with_torch_names(change.statement, change.test)
    return [*imports, *_of_lines(lines.put_under(change.statement, test))]


def _insert_before(change: changes.InsertBefore) -> list[Edit]:
    file, start = change.statement.fragment.file, change.statement.offsets[0]
    indent = file.text[file.offset_of(file.line_of(start)) : start]
    return _written(change.statement, _insert(start, f"{change.code}{file.line_end}{indent}"))


def _replace_callee(change: changes.ReplaceCallee) -> list[Edit]:
    return _replace(changes.Replace(change.call.at(_call(change.call).func), change.text))


def _replace_method_call(change: changes.ReplaceMethodCall) -> list[Edit]:
    site, method = change.call, _method(change.call)
    start = site.at(method.attr).offsets[0] if change.suffix else _outer(site, method.value)[1]
    suffix, imports = _with_torch_names(site, change.suffix.removeprefix("."))
    return [*imports, _without_loss(site, Edit(start, site.offsets[1], suffix))]


def _qualified(site: Site, name: str) -> tuple[str, list[Edit]]:
    found = naming.qualify(site.fragment.file, name, *site.offsets)
    if found is None:
        raise _ShapeError
    return found


def _with_torch_names(site: Site, code: str) -> tuple[str, list[Edit]]:
    """Code of ours with names of torch, which the file may import in another way."""
    found = {name: _qualified(site, name) for name in _TORCH_NAME.findall(code)}
    imports = [edit for _, edits in found.values() for edit in edits]
    return _TORCH_NAME.sub(lambda name: found[name[0]][0], code), imports


def _rename(change: changes.Rename) -> list[Edit]:
    return _replace(changes.Replace(change.target, change.name))


def _wrap_in_call(change: changes.WrapInCall) -> list[Edit]:
    name, imports = _qualified(change.expression, change.name)
    node = change.expression.node
    start, end = _outer(change.expression)
    bare = isinstance(node, cst.Tuple) and not node.lpar
    return [*imports, _insert(start, f"{name}({'(' * bare}"), _insert(end, f"{')' * bare})")]


def _assign_back(change: changes.AssignBack) -> list[Edit]:
    receiver = _method(change.call).value
    code = change.call.at(receiver).code
    if not syntax.is_path(receiver) or not code.isprintable() or not _is_statement(change.call):
        raise _ShapeError
    if isinstance(receiver, cst.Name) and not scopes.may_assign(change.call.activation.function, code):
        raise _ShapeError
    return [_insert(_outer(change.call)[0], f"{code} = ")]


def _is_statement(site: Site) -> bool:
    return site.node in site.fragment.positions.bare_expressions


def _move_inside(change: changes.MoveInside) -> list[Edit]:
    site, method = change.call, _method(change.call)
    inner = _call(site.at(method.value))
    if not inner.args or inner.args[0].star or getattr(inner.args[0].keyword, "value", "data") != "data":
        raise _ShapeError
    suffix = "." + site.fragment.file.text[site.at(method.attr).offsets[0] : site.offsets[1]]
    moved = _append(changes.Append(site.at(inner.args[0].value), suffix))
    return [*moved, *_replace_method_call(changes.ReplaceMethodCall(site, ""))]


def _register_buffer(change: changes.RegisterBuffer) -> list[Edit]:
    site, target, line = change.target, change.target.node, change.statement.node
    if not isinstance(line, cst.SimpleStatementLine) or not isinstance(target, cst.Attribute):
        raise _ShapeError
    assignments = (part for part in line.body if isinstance(part, cst.Assign) and len(part.targets) == 1)
    value = next((part.value for part in assignments if part.targets[0].target is target), None)
    if value is None or isinstance(value, _NEED_PARENTHESES) or target.lpar:
        raise _ShapeError
    # Python rewrites private and some non-ASCII names in code, but not in a string.
    if target.attr.value.startswith("__") or not unicodedata.is_normalized("NFKC", target.attr.value):
        raise _ShapeError
    start, end = _outer(site, value)
    opening = Edit(site.at(target.attr).offsets[0], start, f'register_buffer("{target.attr.value}", ')
    return [_without_loss(site, opening), _insert(end, ", persistent=False)")]


_BUILDERS: dict[type, Callable[[Any], list[Edit]]] = {
    changes.AddKeyword: _add_keyword,
    changes.AddFirstArgument: _add_first_argument,
    changes.DropArgument: _drop_argument,
    changes.Append: _append,
    changes.Replace: _replace,
    changes.ReplaceCallee: _replace_callee,
    changes.ReplaceMethodCall: _replace_method_call,
    changes.Rename: _rename,
    changes.WrapInCall: _wrap_in_call,
    changes.AssignBack: _assign_back,
    changes.MoveInside: _move_inside,
    changes.RegisterBuffer: _register_buffer,
    changes.Hoist: lambda change: _of_lines(lines.hoist(*change)),
    changes.DropStatement: lambda change: lines.drop(*change),
    changes.Unwrap: lambda change: _of_lines(lines.unwrap(*change)),
    changes.PutUnder: _put_under,
    changes.InsertBefore: _insert_before,
    changes.Surround: _surround,
    changes.KeepOnly: _keep_only,
    changes.MethodToFunction: _method_to_function,
}
