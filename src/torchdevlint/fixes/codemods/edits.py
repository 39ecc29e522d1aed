"""Turn changes into the smallest edits of the text, placed by the instructions that they concern."""

import re
import unicodedata

from torchdevlint import ir
from torchdevlint.domain.sites import Site
from torchdevlint.findings import Edit, Fix
from torchdevlint.fixes.codemods import changes, lines, naming
from torchdevlint.source.text import in_order

# These take `.suffix` without parentheses, and the other expressions only with them.
_ATOMS = ir.Name | ir.Attribute | ir.Call | ir.Subscript | ir.Dict
_DISPLAYS = ir.Collection | ir.Comprehension
_OPERATIONS = ir.Unary | ir.Binary | ir.Compare | ir.Logic | ir.Choice | ir.Walrus | ir.Yield | ir.Lambda
_COPYING = changes.Hoist | changes.AssignBack | changes.MoveInside | changes.Unwrap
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
            if (made := _edits(change)) is None:
                return None
            copies_code = isinstance(change, _COPYING)
            edits += (_spaced(edit if copies_code else _requoted(edit, sites[0]), sites[0]) for edit in made)
        except _ShapeError:
            return None
    imports = dict.fromkeys(edit for edit in edits if edit.replacement.startswith(naming.IMPORT_TORCH))
    return Fix(remedy.title, remedy.safe, tuple(in_order([*imports, *(edit for edit in edits if edit not in imports)])))


def can_build(change: changes.Change) -> bool:
    return build(changes.remedy("", change)) is not None


def _edits(change: changes.Change) -> list[Edit] | None:
    match change:
        case changes.AddKeyword(call, name, value):
            value, imports = _with_torch_names(call, value)
            return [*imports, *_add_keyword(_call(call.node), name, value)]
        case changes.AddFirstArgument(call, value):
            return _add_first_argument(call, value)
        case changes.DropArgument(call, dropped):
            return _drop_argument(call, dropped.node)
        case changes.Append(site, suffix):
            return _append(site, suffix)
        case changes.Replace(site, text):
            return _written(site, Edit(*site.node.span, text))
        case changes.ReplaceAttribute(site, name):
            return [Edit(*site.node.name_span, name)] if type(site.node) is ir.Attribute else None
        case changes.ReplaceCallee(call, text):
            return _edits(changes.Replace(call.at(_call(call.node).func), text))
        case changes.ReplaceMethodCall(call, suffix):
            return _replace_method_call(call, suffix)
        case changes.WrapInCall(site, name):
            name, imports = _with_torch_names(site, name)
            (start, end), bare = site.node.outer_span, _is_bare(site.node, "tuple")
            return [*imports, _insert(start, f"{name}({'(' * bare}"), _insert(end, f"{')' * bare})")]
        case changes.AssignBack(call):
            return _assign_back(call)
        case changes.MoveInside(call):
            return _move_inside(call)
        case changes.RegisterBuffer(_, target):
            return _register_buffer(target)
        case changes.Surround(site, before, after, inside):
            start, end = site.node.span if inside else site.node.outer_span
            return _written(site, _insert(start, before), _insert(end, after))
        case changes.KeepOnly(whole, part, before, after):
            (start, end), (first, last) = whole.node.span, part.node.outer_span
            return _written(whole, Edit(start, first, before), Edit(last, end, after))
        case changes.MethodToFunction(call, name):
            start, end = _method(call).value.outer_span
            opening = call.file.text.index("(", _method(call).span[1]) + 1
            comma = ", " if _call(call.node).args else ""
            return _written(call, _insert(start, f"{name}("), Edit(end, opening, comma))
        case changes.InsertBefore(site, code):
            start = site.node.span[0]
            return _written(site, _insert(start, f"{code}{site.file.line_end}{lines.text_before(site.file, start)}"))
        case changes.PutUnder(site, test):
            test, imports = _with_torch_names(site, test)
            guard = lines.put_under(site, test)
            return guard and [*imports, *guard]
        case changes.Hoist():
            return lines.hoist(*change)
        case changes.DropStatement():
            return lines.drop(*change)
        case changes.Unwrap():
            return lines.unwrap(*change)


def _requoted(edit: Edit, site: Site) -> Edit:
    """Follow the file's quotes, and inside an f-string avoid its own, which Python before 3.12 does not allow."""
    strings = [each for each in site.node.ancestors if type(each) is ir.Format]
    if any(string.shows_source for string in strings):
        raise _ShapeError
    taken = {quote for string in strings for quote in string.quotes}
    quote = "'" if taken == {'"'} or (not taken and _prefers_single_quotes(site.file)) else '"'
    text = re.sub(r"[\"']([\w:]+)[\"']", rf"{quote}\1{quote}", edit.replacement)
    # An edit may lie outside the string, as an import does.
    is_inside = any(string.span[0] < edit.start < string.span[1] for string in strings)
    if is_inside and not taken.union("\\#\r\n").isdisjoint(text):
        raise _ShapeError
    return edit._replace(replacement=text)


@ir.remembered
def _prefers_single_quotes(file: ir.File) -> bool:
    return file.text.count("'") > file.text.count('"') - 3 * file.text.count('"""')


def _spaced(edit: Edit, site: Site) -> Edit:
    """Keep a new name apart from a keyword that touched a quote or bracket, as in `else"cuda"`."""
    text, new = site.file.text, edit.replacement
    before, after = text[edit.start - 1 : edit.start], text[edit.end : edit.end + 1]
    if re.fullmatch(r"\w\w", before + (new[:1] or after)):
        new = f" {new}"
    if re.fullmatch(r"\w\w", new[-1:] + after):
        new = f"{new} "
    return edit._replace(replacement=new)


def _written(site: Site, *edits: Edit) -> list[Edit]:
    """Those that change something, with torch spelled as the file imports it."""
    result: list[Edit] = []
    for edit in edits:
        text, imports = _with_torch_names(site, edit.replacement)
        if re.search("#|:=", site.file.text[edit.start : edit.end]):
            raise _ShapeError  # it would delete a comment, or an assignment inside an expression
        if text or edit.start < edit.end:
            result += (*imports, edit._replace(replacement=text))
    return result


def _with_torch_names(site: Site, code: str) -> tuple[str, list[Edit]]:
    """Code of ours with names of torch, which the file may import in another way."""
    spellings, imports = {}, []
    for name in dict.fromkeys(_TORCH_NAME.findall(code)):
        if (found := naming.qualify(site, name)) is None:
            raise _ShapeError
        spellings[name] = found[0]
        imports += found[1]
    return _TORCH_NAME.sub(lambda name: spellings[name[0]], code), imports


def _insert(offset: int, text: str) -> Edit:
    return Edit(offset, offset, text)


def _call(node: ir.Instruction) -> ir.Call:
    if type(node) is not ir.Call:
        raise _ShapeError
    return node


def _method(site: Site) -> ir.Attribute:
    function = _call(site.node).func
    if type(function) is not ir.Attribute or function.is_bracketed:
        raise _ShapeError
    return function


def _is_bare(node: ir.Instruction, kind: str) -> bool:
    return isinstance(node, _DISPLAYS) and node.kind == kind and not node.is_bracketed


def _add_keyword(call: ir.Call, name: str, value: str) -> list[Edit]:
    file, keyword = call.file, f"{name}={value}"
    if ":=" in value or name in call.keywords:
        raise _ShapeError
    if not call.args:
        return [_insert(call.span[1] - 1, keyword)]
    start, end = call.args[-1].span
    if _is_bare(call.args[-1].value, "generator"):
        return [_insert(start, "("), _insert(end, f"), {keyword}")]
    indent, following = lines.text_before(file, start), file.offset_of(file.line_of(end) + 1)
    if not indent.strip() and (own_line := re.fullmatch(r",\s*?(?:#[^\r\n]*)?(\r\n?|\n)", file.text[end:following])):
        return [_insert(following, f"{indent}{keyword},{own_line[1]}")]
    return [_insert(end, f", {keyword}")]


def _add_first_argument(site: Site, value: str) -> list[Edit] | None:
    arguments, file = _call(site.node).args, site.file
    if not arguments:
        return _written(site, _insert(site.node.span[1] - 1, value))
    if arguments[0].star or _is_bare(arguments[0].value, "generator"):
        return None
    start = arguments[0].span[0]
    indent = lines.text_before(file, start)
    gap = " " if indent.strip() else naming.line_end(file, file.line_of(start) - 1) + indent
    return [_insert(start, f"{value},{gap}")]


def _drop_argument(site: Site, value: ir.Instruction) -> list[Edit] | None:
    arguments, dropped = _call(site.node).args, value.parent
    if type(dropped) is not ir.Argument or dropped not in arguments or dropped.star:
        return None
    index, (start, end) = arguments.index(dropped), dropped.span
    if not dropped.keyword and any(not later.keyword and later.star != "**" for later in arguments[index + 1 :]):
        return None  # the later arguments would change their meaning
    if index:
        start = arguments[index - 1].span[1]
    elif len(arguments) > 1 and not arguments[1].star:
        end = arguments[1].span[0]
    elif "," in site.file.text[end : site.node.span[1]]:
        return None
    return _written(site, Edit(start, end, ""))


def _append(site: Site, suffix: str) -> list[Edit]:
    node, (start, end) = site.node, site.node.outer_span
    if not isinstance(node, _ATOMS | _DISPLAYS | _OPERATIONS | ir.Const | ir.Format):
        raise _ShapeError
    if isinstance(node, _ATOMS) or node.is_bracketed or _is_bare(node, "list"):
        return _written(site, _insert(end, suffix))
    return _written(site, _insert(start, "("), _insert(end, f"){suffix}"))


def _replace_method_call(site: Site, suffix: str) -> list[Edit]:
    start = _method(site).name_span[0] if suffix else _method(site).value.outer_span[1]
    return _written(site, Edit(start, site.node.span[1], suffix.removeprefix(".")))


def _assign_back(site: Site) -> list[Edit] | None:
    receiver, scope = _method(site).value, site.node.scope
    code = site.at(receiver).code
    if not ir.is_path(receiver) or not code.isprintable() or type(site.node.parent) is not ir.Discard:
        return None
    if type(receiver) is ir.Name and receiver.function and code not in scope.bindings and code not in scope.declared:
        return None  # the name would become local, and so be unbound where it is read
    return [_insert(site.node.outer_span[0], f"{code} = ")]


def _move_inside(site: Site) -> list[Edit] | None:
    arguments = _call(_method(site).value).args
    if not arguments or arguments[0].star or arguments[0].keyword not in ("", "data"):
        return None
    suffix = "." + site.file.text[_method(site).name_span[0] : site.node.span[1]]
    return [*_append(site.at(arguments[0].value), suffix), *_replace_method_call(site, "")]


def _register_buffer(site: Site) -> list[Edit] | None:
    match site.node.parent:
        case ir.Assign([ir.Attribute(_, name, is_bracketed=False) as target], None, ir.Instruction() as value):
            # Python rewrites private and some non-ASCII names in code, but not in a string.
            is_rewritten = name.startswith("__") or not unicodedata.is_normalized("NFKC", name)
            is_loose = isinstance(value, ir.Yield | ir.Walrus) or getattr(value, "kind", "") in ("tuple", "generator")
            if target is site.node and not (is_rewritten or is_loose) and site.at(target.parent.parent).opens_line:
                start, end = value.outer_span
                opening = Edit(target.name_span[0], start, f'register_buffer("{name}", ')
                return _written(site, opening, _insert(end, ", persistent=False)"))
    return None
