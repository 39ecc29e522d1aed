"""Where a value goes: through views, variables, collections, and the functions of its file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import libcst as cst

from torchdevlint.flow import Flow, once_per_file
from torchdevlint.fixes.proofs.graph_uses import bound_arguments
from torchdevlint.porting import holders
from torchdevlint.porting.holders import Beyond, Holder, Keys, Step, Trail
from torchdevlint.porting.scan import Scan
from torchdevlint.semantics import views
from torchdevlint.source import syntax


def trail_of(scan: Scan, starts: Iterable[Holder], without: cst.CSTNode | None = None) -> Trail:
    return holders.follow(starts, lambda holder: () if holder.node is without else _next(scan.flow, scan, holder))


def uses_of(scan: Scan, node: cst.CSTNode) -> list[cst.CSTNode]:
    return trail_of(scan, [Holder(node)]).nodes


@once_per_file
def _next(_: Flow, scan: Scan, holder: Holder) -> list[Step]:
    return list(_steps(scan, *holder))


def _steps(scan: Scan, node: cst.CSTNode, keys: Keys) -> Iterator[Step]:
    flow = scan.flow
    parent = flow.parents[node]
    match parent:
        case cst.Attribute():
            yield from _member(scan, parent, keys)
        case cst.Subscript() if parent not in flow.stored or type(flow.parents[parent]) is cst.AugAssign:
            if (rest := keys if holders.is_slice(parent) else holders.under(keys, holders.key_in(parent))) is not None:
                yield Holder(parent, rest)
        case cst.Element() if isinstance(listed := flow.parents[parent], cst.Tuple | cst.List | cst.Set):
            yield Holder(listed, (listed.elements.index(parent) if type(listed) is cst.Tuple else None, *keys))
        case cst.StarredElement() | cst.StarredDictElement():
            yield Holder(flow.parents[parent], (None, *keys[1:]))
        case cst.DictElement() if parent.value is node:
            yield Holder(flow.parents[parent], (holders.literal_key(parent.key), *keys))
        case cst.ListComp() | cst.SetComp() | cst.GeneratorExp() | cst.DictComp():
            if node is not getattr(parent, "key", None):
                yield Holder(parent, (None, *keys))
                # Its earlier items wait while the later ones are computed.
                yield from (Beyond.VARIABLE,) if any(_may_change(scan, each) for each in scan.inside([parent])) else ()
        case cst.IfExp() | cst.BooleanOperation() if node is not getattr(parent, "test", None):
            yield Holder(parent, keys)
        case cst.BinaryOperation(operator=cst.Add() | cst.Multiply() | cst.BitOr()) if keys:
            yield Holder(parent, (None, *keys[1:]))
        case cst.NamedExpr():
            yield from (Holder(parent, keys), *_given_to(scan, parent.target, keys))
        case cst.For() | cst.CompFor() if parent.iter is node:
            yield from _given_to(scan, parent.target, keys[1:], is_kept=False)
        case cst.AugAssign() if keys or parent.target is node:
            yield from _given_to(scan, parent.target, keys, is_kept=bool(keys))
        case cst.Param() if parent.default is node:
            yield from _given_to(scan, parent.name, keys)
        case cst.Return() | cst.Yield() if function := flow.function(node):
            calls = holders.own_calls(flow, function)
            yield from (Holder(call, (None, *keys) if type(parent) is cst.Yield else keys) for call in calls)
            yield from () if calls else (Beyond.OTHER_CODE,)
            if type(parent) is cst.Yield and any(type(flow.parents[call]) is not cst.For for call in calls):
                yield Beyond.VARIABLE  # as by `list`, while the generator goes on
        case cst.Lambda():
            yield Beyond.OTHER_CODE
        case cst.Arg() if type(call := flow.parents[parent]) is cst.Call:
            yield from _argument(scan, call, parent, keys)
        case _:
            for target in flow.targets_of(node):
                yield from _given_to(scan, target, keys)


def _may_change(scan: Scan, node: cst.CSTNode) -> bool:
    """A call of the project's own code, or of a method that works in place."""
    if type(node) is not cst.Call or scan.is_helper_call(node):
        return False
    name, survey = scan.flow.name_of(node), scan.survey
    is_of_project = name in survey.functions or survey.classes_with.get(name) or holders.own_functions(scan.flow, node)
    return bool(is_of_project) or views.changes_receiver(name)


def _member(scan: Scan, member: cst.Attribute, keys: Keys) -> Iterator[Step]:
    name, call = member.attr.value, scan.flow.parents[member]
    if type(call) is not cst.Call:
        if keys[:1] == (name,) or (not keys and name in views.ATTRIBUTES):
            yield Holder(member, keys[1:])
    elif not keys:
        if views.gives_view(name, syntax.keywords(call)):
            yield Holder(call)
    elif name == "items":
        yield Holder(call, (None, 1, *keys[1:]))
    elif name in views.SAME_ITEMS_METHODS:
        yield Holder(call, keys)
    elif name in views.ONE_ITEM_METHODS:
        yield Holder(call, keys[1:])


def _given_to(scan: Scan, target: cst.CSTNode, keys: Keys, *, is_kept: bool = True) -> Iterator[Step]:
    if isinstance(target, cst.Tuple | cst.List):
        is_exact = all(type(each) is cst.Element for each in target.elements)
        for at, element in enumerate(target.elements):
            if (rest := holders.under(keys, at if is_exact else None)) is not None:
                yield from _given_to(scan, element.value, rest, is_kept=is_kept)
    elif type(target) is cst.Subscript:
        # Into a tensor, a store copies. A slice shows that it is one.
        if all(type(each.slice) is cst.Index for each in target.slice):
            yield from _given_to(scan, target.value, (holders.key_in(target), *keys))
    elif type(target) is cst.Attribute and target.attr.value in ("data", "grad") and not keys and not is_own(target):
        yield Beyond.STATE
    else:
        yield from (Holder(read, keys) for read in holders.readers(scan.flow, target))
        yield from (Beyond.VARIABLE,) if is_kept else ()
        if type(target) is cst.Attribute:
            yield Beyond.OTHER_CODE
            yield from (Beyond.STATE,) if not keys and target.attr.value in scan.survey.habits.changed else ()


def is_own(member: cst.Attribute) -> bool:
    """`self.data` is no tensor's `data`."""
    return syntax.dotted(member.value) == "self"


def _argument(scan: Scan, call: cst.Call, argument: cst.Arg, keys: Keys) -> Iterator[Step]:
    flow, callee, name, at = scan.flow, scan.callee(call), scan.flow.name_of(call), call.args.index(argument)
    keyword = argument.keyword.value if argument.keyword else None
    if scan.is_helper_call(call):
        yield from [Holder(call, keys)] if at == 0 and scan.calls_mover(call) else ()
    elif callee == "builtins.zip":
        yield Holder(call, (*keys[1:2], None, *keys[2:]) if argument.star else (None, at, *keys[1:]))
    elif callee == "builtins.enumerate":
        yield Holder(call, (None, 1, *keys[1:]))
    elif callee == "builtins.dict" and keyword:
        yield Holder(call, (keyword, *keys))
    elif callee in views.SAME_ITEMS or (callee in views.FUNCTIONS and at == 0 and not keys):
        yield Holder(call, keys)
    elif callee in views.KEEP_LAST_ARGUMENT and at:
        yield from _given_to(scan, call.args[0].value, (None, *keys))
        yield Beyond.VARIABLE
        yield from (Beyond.STATE,) if name == "setattr" and scan.survey.habits.changed else ()
    elif callee in views.ONE_ITEM and keys:
        yield Holder(call, keys[1:])
    elif functions := holders.own_functions(flow, call):
        pairs = (pair for each in functions for pair in bound_arguments(flow, each, call))
        for parameter in (parameter for parameter, given in pairs if given is argument.value):
            yield from _given_to(scan, parameter.name, keys)
        for parameter in (each for function in functions for each in syntax.parameters(function) if argument.star):
            if (rest := holders.under(keys, parameter.name.value if argument.star == "**" else None)) is not None:
                yield from _given_to(scan, parameter.name, rest)
        for others in (part for each in functions for part in (each.params.star_arg, each.params.star_kwarg)):
            if type(others) is cst.Param:
                yield from _given_to(scan, others.name, keys if argument.star else (keyword, *keys))
    elif name in scan.survey.habits.uploaders and at == 0:
        yield Holder(call, keys)
    elif not callee.startswith(("torch.", "builtins.", "numpy.")):
        if name[:1].isupper():  # a record, whose fields may be read by name or by position
            yield from (Holder(call, (keyword, *keys)), Beyond.VARIABLE)
        elif name in scan.survey.functions or scan.survey.classes_with.get(name):
            yield Beyond.VARIABLE
    if syntax.method_of(call) in views.ADD_ONE | views.ADD_MANY and not callee and not _is_arithmetic(call):
        added = keys if name in views.ADD_MANY and not keyword else (keyword, *keys)
        yield from _given_to(scan, syntax.receiver_of(call), added)


def _is_arithmetic(call: cst.Call) -> bool:
    return syntax.method_of(call) == "add" and not syntax.is_path(syntax.receiver_of(call))
