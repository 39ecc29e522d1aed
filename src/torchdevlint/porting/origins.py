"""Where a value comes from: through views, variables, collections, and the functions of its file."""

from __future__ import annotations

from collections.abc import Iterator

import libcst as cst

from torchdevlint.flow import Binding, Flow, once_per_file
from torchdevlint.fixes.proofs.graph_uses import bound_arguments
from torchdevlint.flow.tree import descendants
from torchdevlint.porting import holders, onward, shapes
from torchdevlint.porting.holders import Beyond, Holder, Keys, Step, Trail
from torchdevlint.porting.scan import Scan
from torchdevlint.semantics import views
from torchdevlint.source import syntax


def trail_of(scan: Scan, node: cst.CSTNode) -> Trail:
    return holders.follow([Holder(node)], lambda holder: _previous(scan.flow, scan, holder))


def of(scan: Scan, node: cst.CSTNode) -> list[cst.CSTNode]:
    """The expressions that may have given this value, itself included."""
    return trail_of(scan, node).nodes


@once_per_file
def _previous(_: Flow, scan: Scan, holder: Holder) -> list[Step]:
    return list(steps(scan, *holder))


def steps(scan: Scan, node: cst.CSTNode, keys: Keys) -> Iterator[Step]:
    match node:
        case cst.Name():
            yield from _variable(scan, node, keys)
        case cst.Attribute():
            yield from _attribute(scan, node, keys)
        case cst.Subscript():
            yield from [Holder(node.value, keys)] if holders.is_slice(node) else _item(node.value, keys, node)
        case cst.Call():
            yield from _call(scan, node, keys)
        case cst.IfExp():
            yield from (Holder(node.body, keys), Holder(node.orelse, keys))
        case cst.BooleanOperation():
            yield from (Holder(node.left, keys), Holder(node.right, keys))
        case cst.NamedExpr():
            yield Holder(node.value, keys)
        case cst.Tuple() | cst.List() | cst.Set() if keys:
            for at, element in enumerate(node.elements):
                if type(element) is cst.StarredElement:
                    yield Holder(element.value, keys)
                elif holders.under(keys, at if type(node) is cst.Tuple else None) is not None:
                    yield Holder(element.value, keys[1:])
        case cst.Dict() if keys:
            for entry in node.elements:
                if type(entry) is not cst.DictElement:
                    yield Holder(entry.value, keys)
                elif holders.under(keys, holders.literal_key(entry.key)) is not None:
                    yield Holder(entry.value, keys[1:])
        case cst.ListComp() | cst.SetComp() | cst.GeneratorExp() if keys:
            yield Holder(node.elt, keys[1:])
        case cst.DictComp() if keys:
            yield Holder(node.value, keys[1:])


def _item(whole: cst.CSTNode, keys: Keys, item: cst.Subscript | None = None) -> Iterator[Step]:
    """An item of a collection, or a row of a tensor."""
    key = holders.key_in(item) if item else None
    yield Holder(whole, (key, *keys))
    if not keys and not isinstance(key, str):
        yield Holder(whole)


def _variable(scan: Scan, name: cst.Name, keys: Keys) -> Iterator[Step]:
    flow = scan.flow
    for binding in sorted(flow.definitions(name), key=lambda each: each.since):
        yield from _bound(scan, name.value, binding, keys)
    if keys:
        yield from _put_into(scan, list(flow.other_reads(name)), keys)


def _bound(scan: Scan, name: str, binding: Binding, keys: Keys) -> Iterator[Step]:
    holder = binding.holder
    if binding.value:
        yield Holder(binding.value, keys)
    elif type(holder) is cst.Param:
        yield from _parameter(scan, holder, keys)
    elif type(holder) is cst.AugAssign:
        yield from [Holder(holder.target, keys), Holder(holder.value, keys)][: 1 + bool(keys)]
    elif type(holder) is cst.NamedExpr:
        yield Holder(holder.value, keys)
    elif isinstance(holder, cst.For | cst.CompFor):
        for place in _places_in(holder.target, name):
            yield from _item(holder.iter, (*place, *keys))
    elif type(holder) is cst.Assign:
        for place in (place for each in holder.targets for place in _places_in(each.target, name)):
            yield from (Holder(holder.value, (*place, *keys)), *([] if keys else [Holder(holder.value)]))
    elif binding.imported:
        yield Beyond.OTHER_CODE
        yield from (Beyond.STATE,) if name in scan.survey.habits.changed else ()


def _places_in(target: cst.CSTNode, name: str) -> Iterator[Keys]:
    if syntax.dotted(target) == name:
        yield ()
    elif isinstance(target, cst.Tuple | cst.List):
        is_exact = all(type(each) is cst.Element for each in target.elements)
        for at, element in enumerate(target.elements):
            yield from ((at if is_exact else None, *rest) for rest in _places_in(element.value, name))


def _parameter(scan: Scan, parameter: cst.Param, keys: Keys) -> Iterator[Step]:
    flow = scan.flow
    function = flow.scopes[parameter.name].node
    given: list[cst.CSTNode] = []
    calls: list[cst.Call] = []
    if type(function) is cst.FunctionDef:
        calls = holders.own_calls(flow, function)
        pairs = (pair for call in calls for pair in bound_arguments(flow, function, call))
        given = [value for each, value in pairs if each is parameter]
    default = None if given and len(given) == len(calls) else parameter.default
    yield from (Holder(value, keys) for value in (*given, default) if value)
    # A loader makes each batch anew.
    if not given and not (calls and default) and "loader" not in parameter.name.value.lower():
        yield Beyond.OTHER_CODE


def _attribute(scan: Scan, node: cst.Attribute, keys: Keys) -> Iterator[Step]:
    flow, name = scan.flow, node.attr.value
    if name in views.ATTRIBUTES and not onward.is_own(node):
        yield Holder(node.value, keys)
        return
    if scan.qualified(node).startswith(("torch.", "numpy.")) or "loader" in name.lower():
        return
    habits = scan.survey.habits
    if name in views.STATE or name in habits.changed or name in habits.registered or name in habits.lenders:
        yield Beyond.STATE
    values = [value for each in flow.attributes(name) if each in flow.stored and (value := flow.assigned_to(each))]
    yield from (Holder(value, keys) for value in values)
    yield from _put_into(scan, holders.readers(flow, node), keys) if keys else ()
    if not values:
        owner = syntax.root_of(node)
        is_of_model = syntax.dotted(owner) != "self" and shapes.is_module(scan, owner)
        yield from (Beyond.STATE,) if is_of_model else ()
        yield Holder(node.value, (name, *keys))


def _put_into(scan: Scan, reads: list[cst.CSTNode], keys: Keys) -> Iterator[Step]:
    flow = scan.flow
    for read in reads:
        parent, call = flow.parents[read], flow.method_on(read)
        if type(parent) is cst.Subscript and parent in flow.stored and syntax.key_of(parent) is not None:
            if (value := flow.assigned_to(parent)) and holders.under(keys, holders.key_in(parent)) is not None:
                yield Holder(value, keys[1:])
        elif call and call.args and (method := syntax.method_of(call)) in views.ADD_ONE | views.ADD_MANY:
            yield Holder(call.args[-1].value, keys[1:] if method in views.ADD_ONE else keys)


def _call(scan: Scan, call: cst.Call, keys: Keys) -> Iterator[Step]:
    flow, callee, given = scan.flow, scan.callee(call), syntax.positional(call)
    method, receiver = "" if callee else syntax.method_of(call), syntax.receiver_of(call)
    if scan.is_helper_call(call):
        yield from (Holder(each, keys) for each in given[:1] if scan.calls_mover(call))
    elif callee.endswith("Tensor") and len(given) > 1:
        return  # they are sizes
    elif callee in views.FUNCTIONS or callee in views.SAME_ITEMS:
        yield from (Holder(each, keys) for each in given[:1])
        yield from (Holder(value, keys[1:]) for key, value in syntax.keywords(call).items() if keys[:1] == (key,))
    elif callee in views.ONE_ITEM:
        yield from (Holder(each, (None, *keys)) for each in given[:1])
    elif callee == "builtins.zip" and len(keys) > 1:
        for at, each in enumerate(given):
            yield from _item(each, keys[2:]) if holders.under(keys[1:], at) is not None else ()
        yield from (Holder(each.value, (None, keys[0], *keys[2:])) for each in call.args if each.star)
    elif callee == "builtins.enumerate" or method == "items":
        if given[:1] or method:
            yield from _item(receiver if method else given[0], keys[2:]) if keys[1:2] in ((1,), (None,)) else ()
    elif callee.endswith(".DataLoader"):
        is_unbatched = syntax.dotted(syntax.keywords(call).get("batch_size")) == "None"
        yield from (Holder(each, keys) for each in given[:1] if is_unbatched)
    elif method in views.STATE_METHODS or callee == "builtins.getattr":
        yield Beyond.STATE
    elif views.gives_view(method, syntax.keywords(call)) or (keys and method in views.SAME_ITEMS_METHODS):
        yield Holder(receiver, keys)
    elif functions := holders.own_functions(flow, call):
        yield from (Beyond.STATE,) if any(each.name.value in scan.survey.habits.caches for each in functions) else ()
        for result in (each for function in functions for each in _results(flow, function)):
            if result.value and (keys or type(result) is cst.Return):
                yield Holder(result.value, keys if type(result) is cst.Return else keys[1:])
    elif method in views.ONE_ITEM_METHODS:
        yield Holder(receiver, (holders.literal_key(given[0]) if given else None, *keys))
    elif _may_lend(scan, call):
        yield from (Beyond.STATE, Beyond.OTHER_CODE)
    elif keys and flow.name_of(call)[:1].isupper() and "Loader" not in flow.name_of(call):  # a record
        fields = (each for each in call.args if holders.under(keys, syntax.dotted(each.keyword)) is not None)
        yield from (Holder(each.value, keys[1:]) for each in fields)


def _may_lend(scan: Scan, call: cst.Call) -> bool:
    """It gives what it keeps, or is something of the project's other than a plain function or class."""
    survey, name, package = scan.survey, scan.flow.name_of(call), scan.callee(call).partition(".")[0]
    is_unknown = package in survey.files and name not in survey.functions and name not in survey.classes
    return package not in ("torch", "numpy") and (name in survey.habits.lenders or is_unknown)


@once_per_file
def _results(flow: Flow, function: cst.FunctionDef) -> list[cst.Return | cst.Yield]:
    found = (each for each in descendants(function.body) if isinstance(each, cst.Return | cst.Yield))
    return [each for each in found if flow.function(each) is function]
