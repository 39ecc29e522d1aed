"""The names under which a project keeps tensors that live on, and the functions that change their arguments."""

from collections.abc import Iterator

from torchdevlint import ir
from torchdevlint.porting.habits import plain_name, viewed
from torchdevlint.porting.program import Program
from torchdevlint.semantics import conventions, views

_REGISTERED = ("Parameter", "Buffer", "ParameterList", "ParameterDict")
_MODULES = ("init", "torch", "np", "random", "dist", "F")


def is_changed(program: Program, name: str) -> bool:
    """Whether any file changes an attribute or a constant of this name in place."""
    return bool(program.named(_changed_under, name))


def _changed_under(file: ir.File, name: str) -> list[ir.Instruction]:
    named = (*file.attributes(name), *(file.reads_of(name) if name.isupper() else ()))
    return [each for each in named if any(each in _changed_by(outer) for outer in each.ancestors)]


def changes_state(node: ir.Instruction) -> bool:
    return any(type(each) is ir.Attribute or plain_name(each).isupper() for each in _changed_by(node))


def _changed_by(node: ir.Instruction) -> Iterator[ir.Instruction]:
    if type(node) is ir.Update:
        yield viewed(node.target)
    elif type(node) is ir.Subscript and node.stored:
        if ir.string_of(node.key) is None and type(node.statement) is not ir.Delete:
            yield viewed(node)
    elif type(node) is ir.Call:
        receiver, keywords = ir.receiver_of(node), node.keywords
        if views.changes_receiver(ir.method_of(node)):
            yield viewed(receiver)
        is_told = "inplace" in keywords and getattr(keywords["inplace"], "value", True)
        if is_told or (plain_name(receiver) in _MODULES and views.changes_first_argument(plain_name(node.func))):
            yield from map(viewed, node.positional[:1])
        yield from [viewed(keywords["out"])] if "out" in keywords else ()


@ir.remembered
def changes_argument(function: ir.Function) -> bool:
    given = {each.name for each in function.signature} - {"self"}
    for statement in function.body.statements:
        if any(ir.dotted(each) in given for node in statement.descendants for each in _changed_by(node)):
            return True
        if type(statement) is ir.Assign and statement.value and not statement.annotation:
            names = set(map(plain_name, statement.targets))
            given = given | names if ir.dotted(viewed(statement.value)) in given else given - names
    return False


def is_changing_model(program: Program, made: ir.Call) -> bool:
    """Whether the object changes an argument when it is called."""
    entries = (each for name in ("forward", "__call__") for each in program.functions(name))
    return any(each.owner and each.owner.name == ir.name_of(made) and changes_argument(each) for each in entries)


def is_weight(program: Program, name: str) -> bool:
    """Or a gradient, or a buffer."""
    return name in views.STATE or name in program.finds(_registered, *_REGISTERED, *views.MAKE_STATE)


def _registered(node: ir.Instruction) -> Iterator[str]:
    match node:
        case ir.Attribute(_, name, stored=True) if type(made := ir.assigned_to(node)) is ir.Call:
            yield from [name] if plain_name(made.func) in _REGISTERED else ()
        case ir.Call(func, [ir.Argument(ir.Const(str(name)), ""), *_]) if plain_name(func) in views.MAKE_STATE:
            yield name


def is_cached(function: ir.Function) -> bool:
    return not conventions.CACHES.isdisjoint(map(ir.last_name, function.decorators))


def is_lender(program: Program, name: str) -> bool:
    """A function that returns what it keeps in a cache, an attribute or a global, and no copy of it."""
    return any(map(_lends, program.functions(name)))


@ir.remembered
def _lends(function: ir.Function) -> bool:
    results = (each.value for each in function.descendants if type(each) is ir.Return and each.value)
    parts = [viewed(part) for each in results for part in getattr(each, "elements", [each])]
    scopes = (each.scope.holder_of(each.name).node for each in parts if type(each) is ir.Name)
    return is_cached(function) or ir.Attribute in map(type, parts) or not all(map(function.holds, scopes))
