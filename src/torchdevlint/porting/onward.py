"""Where a value goes: through views, variables, collections, and the functions of its file."""

from collections.abc import Iterable, Iterator

from torchdevlint import ir
from torchdevlint.fixes.proofs import lookups
from torchdevlint.porting import chooser, holders, state
from torchdevlint.porting.holders import Beyond, Holder, Keys, Step, Trail, literal_key, under
from torchdevlint.porting.scan import Scan
from torchdevlint.semantics import views


def trail_of(scan: Scan, starts: Iterable[Holder], without: ir.Instruction | None = None) -> Trail:
    return holders.follow(scan, starts, _steps, without)


def uses_of(scan: Scan, node: ir.Instruction) -> list[ir.Instruction]:
    return trail_of(scan, [Holder(node)]).nodes


def _steps(scan: Scan, node: ir.Instruction, keys: Keys) -> Iterator[Step]:
    match parent := node.parent:
        case ir.Attribute():
            yield from _member(parent, keys)
        case ir.Subscript() if not parent.stored or type(parent.parent) is ir.Update:
            if (rest := keys if holders.is_slice(parent) else under(keys, literal_key(parent.key))) is not None:
                yield Holder(parent, rest)
        case ir.Collection(kind, elements):
            yield Holder(parent, (elements.index(node) if kind == "tuple" else None, *keys))
        case ir.Spread() | ir.Entry(None):
            yield Holder(parent.parent, (None, *keys[1:]))
        case ir.Entry(key, value) if value is node:
            yield Holder(parent.parent, (literal_key(key), *keys))
        case ir.Comprehension(value=value) if value is node:
            yield Holder(parent, (None, *keys))
            # Its earlier items wait while the later ones are computed.
            yield from (Beyond.VARIABLE,) if any(_may_change(scan, each) for each in parent.descendants) else ()
        case ir.Choice() | ir.Logic() if node is not getattr(parent, "test", None):
            yield Holder(parent, keys)
        case ir.Binary("+" | "*" | "|") if keys:
            yield Holder(parent, (None, *keys[1:]))
        case ir.Walrus(target):
            yield from (Holder(parent, keys), *_given_to(scan, target, keys))
        case ir.For(target, source) | ir.Clause(target, source) if source is node:
            yield from _given_to(scan, target, keys[1:], is_kept=False)
        case ir.Update(_, target) if keys or target is node:
            yield from _given_to(scan, target, keys, is_kept=bool(keys))
        case ir.Parameter() if parent.default is node:
            yield from _given_to(scan, parent.target, keys)
        case ir.Return() | ir.Yield(delegates=False) if function := node.function:
            calls = holders.own_calls(function)
            yield from (Holder(call, (None, *keys) if type(parent) is ir.Yield else keys) for call in calls)
            yield from () if calls else (Beyond.OTHER_CODE,)
            if type(parent) is ir.Yield and any(type(call.parent) is not ir.For for call in calls):
                yield Beyond.VARIABLE  # as by `list`, while the generator goes on
        case ir.Lambda():
            yield Beyond.OTHER_CODE
        case ir.Argument(parent=ir.Call() as call):
            yield from _argument(scan, call, parent, keys)
    for target in ir.targets_of(node):
        yield from _given_to(scan, target, keys)


def _may_change(scan: Scan, node: ir.Instruction) -> bool:
    """A call of the project's own code, or of a method that works in place."""
    if type(node) is not ir.Call or scan.calls_helper(node):
        return False
    return views.changes_receiver(ir.name_of(node)) or bool(holders.own_functions(node)) or _is_of_project(scan, node)


def _is_of_project(scan: Scan, call: ir.Call) -> bool:
    return scan.program.has_function(name := ir.name_of(call)) or bool(scan.program.classes_with(name))


def _member(member: ir.Attribute, keys: Keys) -> Iterator[Step]:
    name, call = member.name, member.parent
    if type(call) is not ir.Call:
        if keys[:1] == (name,) or (not keys and name in views.ATTRIBUTES):
            yield Holder(member, keys[1:])
    elif not keys:
        yield from [Holder(call)] if views.gives_view(name, call.keywords) else ()
    elif name == "items":
        yield Holder(call, (None, 1, *keys[1:]))
    elif name in views.SAME_ITEMS_METHODS:
        yield Holder(call, keys)
    elif name in views.ONE_ITEM_METHODS:
        yield Holder(call, keys[1:])


def _given_to(scan: Scan, target: ir.Instruction, keys: Keys, *, is_kept: bool = True) -> Iterator[Step]:
    if type(target) is ir.Collection:
        for at, element in holders.unpacked(target):
            if (rest := under(keys, at)) is not None:
                yield from _given_to(scan, element, rest, is_kept=is_kept)
    elif type(target) is ir.Subscript:
        # Into a tensor, a store copies. A slice shows that it is one.
        if not lookups.has_slice(target):
            yield from _given_to(scan, target.value, (literal_key(target.key), *keys))
    elif type(target) is ir.Attribute and target.name in ("data", "grad") and not keys and not holders.is_own(target):
        yield Beyond.STATE
    else:
        yield from (Holder(read, keys) for read in holders.readers(target))
        yield from (Beyond.VARIABLE,) if is_kept else ()
        if type(target) is ir.Attribute:
            yield Beyond.OTHER_CODE
            yield from (Beyond.STATE,) if not keys and state.is_changed(scan.program, target.name) else ()


def _argument(scan: Scan, call: ir.Call, argument: ir.Argument, keys: Keys) -> Iterator[Step]:
    callee, name, at, keyword = scan.callee(call), ir.name_of(call), call.args.index(argument), argument.keyword or None
    if scan.calls_helper(call):
        yield from [Holder(call, keys)] if at == 0 and scan.calls_helper(call, *chooser.MOVERS) else ()
    elif callee == "builtins.zip":
        yield Holder(call, (*keys[1:2], None, *keys[2:]) if argument.star else (None, at, *keys[1:]))
    elif callee == "builtins.enumerate":
        yield Holder(call, (None, 1, *keys[1:]))
    elif callee == "builtins.dict" and keyword:
        yield Holder(call, (keyword, *keys))
    elif callee in views.SAME_ITEMS or (callee in views.FUNCTIONS and at == 0 and not keys):
        yield Holder(call, keys)
    elif callee in views.KEEP_LAST_ARGUMENT and at:
        yield from (*_given_to(scan, call.args[0].value, (None, *keys)), Beyond.VARIABLE)
        yield from (Beyond.STATE,) if name == "setattr" and scan.program.has(state.changes_state) else ()
    elif callee in views.ONE_ITEM and keys:
        yield Holder(call, keys[1:])
    elif functions := holders.own_functions(call):
        for function in functions:
            bound = ir.bound_arguments(function, call)
            for parameter in function.signature:
                rest = keys if bound.get(parameter) is argument.value else None
                if parameter.kind[0] == "*":
                    rest = keys if argument.star else (keyword, *keys)
                elif argument.star:
                    rest = under(keys, parameter.name if argument.star == "**" else None)
                yield from () if rest is None else _given_to(scan, parameter.target, rest)
    elif name in scan.program.uploaders and at == 0:
        yield Holder(call, keys)
    elif not callee.startswith(("torch.", "builtins.", "numpy.")):
        if name[:1].isupper():  # a record, whose fields may be read by name or by position
            yield from (Holder(call, (keyword, *keys)), Beyond.VARIABLE)
        elif _is_of_project(scan, call):
            yield Beyond.VARIABLE
    method, receiver = ir.method_of(call), ir.receiver_of(call)
    is_arithmetic = method == "add" and not ir.is_path(receiver)
    if method in views.ADD_ONE | views.ADD_MANY and not callee and not is_arithmetic:
        yield from _given_to(scan, receiver, keys if name in views.ADD_MANY and not keyword else (keyword, *keys))
