"""Where a value comes from: through views, variables, collections, and the functions of its file."""

from collections.abc import Iterable, Iterator

from torchdevlint import ir
from torchdevlint.linker import values
from torchdevlint.porting import chooser, holders, shapes, state
from torchdevlint.porting.holders import Beyond, Holder, Keys, Step, Trail, literal_key, under
from torchdevlint.porting.scan import Scan
from torchdevlint.semantics import views


def trail_of(scan: Scan, node: ir.Instruction, keys: Keys = ()) -> Trail:
    return holders.follow(scan, [Holder(node, keys)], steps)


def of(scan: Scan, node: ir.Instruction) -> list[ir.Instruction]:
    """The expressions that may have given this value, itself included."""
    return trail_of(scan, node).nodes


def steps(scan: Scan, node: ir.Instruction, keys: Keys) -> Iterator[Step]:
    match node:
        case ir.Name(name):
            for binding in sorted(ir.definitions(node), key=lambda each: each.since):
                yield from _bound(scan, name, binding, keys)
            yield from _put_into(ir.other_reads(node), keys) if keys else ()
        case ir.Attribute():
            yield from _attribute(scan, node, keys)
        case ir.Subscript(whole):
            yield from [Holder(whole, keys)] if holders.is_slice(node) else _item(whole, keys, literal_key(node.key))
        case ir.Call():
            yield from _call(scan, node, keys)
        case ir.Choice(_, one, other) | ir.Logic(_, one, other):
            yield from (Holder(one, keys), Holder(other, keys))
        case ir.Walrus(_, value):
            yield Holder(value, keys)
        case ir.Collection() | ir.Dict() if keys:
            for at, part in enumerate(node.operands):
                if type(part) is ir.Spread or (type(part) is ir.Entry and part.key is None):
                    yield Holder(part.value, keys)
                elif type(part) is ir.Entry:
                    yield from () if under(keys, literal_key(part.key)) is None else [Holder(part.value, keys[1:])]
                elif under(keys, at if getattr(node, "kind", "") == "tuple" else None) is not None:
                    yield Holder(part, keys[1:])
        case ir.Comprehension(value=value) if keys:
            yield Holder(value, keys[1:])


def _item(whole: ir.Instruction, keys: Keys, key: int | str | None = None) -> Iterator[Step]:
    """An item of a collection, or a row of a tensor."""
    yield Holder(whole, (key, *keys))
    if not keys and not isinstance(key, str):
        yield Holder(whole)


def _bound(scan: Scan, name: str, binding: ir.Binding, keys: Keys) -> Iterator[Step]:
    match binding.holder:
        case _ if binding.value:
            yield Holder(binding.value, keys)
        case ir.Parameter() as parameter:
            yield from _parameter(parameter, keys)
        case ir.Update(_, target, value):
            yield from [Holder(target, keys), Holder(value, keys)][: 1 + bool(keys)]
        case ir.Walrus(_, value):
            yield Holder(value, keys)
        case ir.For(target, source) | ir.Clause(target, source):
            for place in _places_in(target, name):
                yield from _item(source, (*place, *keys))
        case ir.Assign(targets, _, ir.Instruction() as value):
            for place in (place for each in targets for place in _places_in(each, name)):
                yield from (Holder(value, (*place, *keys)), *([] if keys else [Holder(value)]))
        case ir.Import():
            yield Beyond.OTHER_CODE
            yield from (Beyond.STATE,) if state.is_changed(scan.program, name) else ()


def _places_in(target: ir.Instruction, name: str) -> Iterator[Keys]:
    if ir.dotted(target) == name:
        yield ()
    elif type(target) is ir.Collection:
        yield from ((at, *rest) for at, part in holders.unpacked(target) for rest in _places_in(part, name))


def _parameter(parameter: ir.Parameter, keys: Keys) -> Iterator[Step]:
    calls, given = [], []
    if type(function := parameter.parent) is ir.Function:
        calls = holders.own_calls(function)
        given = [value for call in calls if (value := ir.bound_arguments(function, call).get(parameter))]
    default = None if given and len(given) == len(calls) else parameter.default
    yield from (Holder(value, keys) for value in (*given, default) if value)
    # A loader makes each batch anew.
    if not given and not (calls and default) and "loader" not in parameter.name.lower():
        yield Beyond.OTHER_CODE


def _attribute(scan: Scan, node: ir.Attribute, keys: Keys) -> Iterator[Step]:
    program, name = scan.program, node.name
    if name in views.ATTRIBUTES and not holders.is_own(node):
        yield Holder(node.value, keys)
    elif not scan.qualified(node).startswith(("torch.", "numpy.")) and "loader" not in name.lower():
        if state.is_weight(program, name) or state.is_changed(program, name) or state.is_lender(program, name):
            yield Beyond.STATE
        yield from (stored := [Holder(value, keys) for value in holders.stored_values(node) if value])
        yield from _put_into(holders.readers(node), keys) if keys else ()
        if not stored:
            owner = ir.root_of(node)
            yield from (Beyond.STATE,) if ir.dotted(owner) != "self" and shapes.is_module(scan, owner) else ()
            yield Holder(node.value, (name, *keys))


def _put_into(reads: Iterable[ir.Instruction], keys: Keys) -> Iterator[Step]:
    for read in reads:
        parent, call = read.parent, ir.method_on(read)
        if type(parent) is ir.Subscript and parent.stored and parent.key:
            if (value := ir.assigned_to(parent)) and under(keys, literal_key(parent.key)) is not None:
                yield Holder(value, keys[1:])
        elif call and call.args and (method := ir.method_of(call)) in views.ADD_ONE | views.ADD_MANY:
            yield Holder(call.args[-1].value, keys[1:] if method in views.ADD_ONE else keys)


def _call(scan: Scan, call: ir.Call, keys: Keys) -> Iterator[Step]:
    callee, name, given = scan.callee(call), ir.name_of(call), call.positional
    method, receiver = "" if callee else ir.method_of(call), ir.receiver_of(call)
    if scan.calls_helper(call):
        yield from (Holder(each, keys) for each in given[:1] if scan.calls_helper(call, *chooser.MOVERS))
    elif callee.endswith("Tensor") and len(given) > 1:
        return  # they are sizes
    elif callee in views.FUNCTIONS or callee in views.SAME_ITEMS:
        yield from (Holder(each, keys) for each in given[:1])
        yield from (Holder(value, keys[1:]) for key, value in call.keywords.items() if keys[:1] == (key,))
    elif callee in views.ONE_ITEM:
        yield from (Holder(each, (None, *keys)) for each in given[:1])
    elif callee == "builtins.zip" and len(keys) > 1:
        for at, each in enumerate(given):
            yield from _item(each, keys[2:]) if under(keys[1:], at) is not None else ()
        yield from (Holder(each.value, (None, keys[0], *keys[2:])) for each in call.args if each.star)
    elif callee == "builtins.enumerate" or method == "items":
        if (given or method) and keys[1:2] in ((1,), (None,)):
            yield from _item(receiver if method else given[0], keys[2:])
    elif callee.endswith(".DataLoader"):
        yield from (Holder(each, keys) for each in given[:1] if ir.is_const(call.keywords.get("batch_size"), None))
    elif method in views.STATE_METHODS or callee == "builtins.getattr":
        yield Beyond.STATE
    elif views.gives_view(method, call.keywords) or (keys and method in views.SAME_ITEMS_METHODS):
        yield Holder(receiver, keys)
    elif functions := holders.own_functions(call):
        yield from (Beyond.STATE,) if any(map(state.is_cached, functions)) else ()
        for result in (each for function in functions for each in values.results(function)):
            if type(result.parent) is not ir.Yield:
                yield Holder(result, keys)
            elif keys and not result.parent.delegates:
                yield Holder(result, keys[1:])
    elif method in views.ONE_ITEM_METHODS:
        yield Holder(receiver, (literal_key(given[0]) if given else None, *keys))
    elif _may_lend(scan, call):
        yield from (Beyond.STATE, Beyond.OTHER_CODE)
    elif keys and name[:1].isupper() and "Loader" not in name:  # a record
        yield from (Holder(each.value, keys[1:]) for each in call.args if under(keys, each.keyword or None) is not None)


def _may_lend(scan: Scan, call: ir.Call) -> bool:
    """It gives what it keeps, or is something of the project's other than a plain function or class."""
    program, name, package = scan.program, ir.name_of(call), scan.callee(call).partition(".")[0]
    is_unknown = package in program.module_names and not program.defines(name)
    return package not in ("torch", "numpy") and (is_unknown or state.is_lender(program, name))
