"""Small questions about an instruction and its neighbours."""

from collections.abc import Container, Hashable, Iterator

from torchdevlint.ir import instructions as ir


def dotted(node: ir.Instruction | None) -> str | None:
    """`a.b.c` as text; None for any expression that is not such a chain."""
    if type(node) is ir.Name:
        return node.name
    if type(node) is ir.Attribute and (base := dotted(node.value)):
        return f"{base}.{node.name}"
    return None


def last_name(node: ir.Instruction | None) -> str:
    """`c` for `c`, `a.c`, `a["c"]` and `a.c(...)`."""
    while type(node) is ir.Call:
        node = node.func
    if type(node) is ir.Subscript:
        return string_of(node.index.items[0]) or ""
    return node.name if isinstance(node, ir.Name | ir.Attribute) else ""


def name_of(node: ir.Instruction) -> str:
    """Like `last_name`, and also `c` for `b` after `import c as b`."""
    while type(node) is ir.Call:
        node = node.func
    if type(node) is ir.Name and (meaning := node.file.aliases.get(node.name)):
        return meaning.rpartition(".")[2]
    return last_name(node)


def string_of(node: ir.Instruction | None) -> str | None:
    return node.value if type(node) is ir.Const and type(node.value) is str else None


def is_const(node: ir.Instruction | None, *values: object) -> bool:
    """True is not 1 here."""
    return type(node) is ir.Const and any(type(node.value) is type(each) and node.value == each for each in values)


def is_number(node: ir.Instruction | None) -> bool:
    number = node.operand if type(node) is ir.Unary else node
    return type(number) is ir.Const and type(number.value) in (int, float, complex)


def is_path(node: ir.Instruction) -> bool:
    """A chain such as `a.b["c"][0]`, which can be evaluated a second time."""
    if type(node) is ir.Subscript:
        return (isinstance(node.key, ir.Const | ir.Name) or is_number(node.key)) and is_path(node.value)
    return is_path(node.value) if type(node) is ir.Attribute else type(node) is ir.Name


def target_names(target: ir.Instruction) -> Iterator[str]:
    return (each.name for each in target.descendants if type(each) is ir.Name and each.stored)


def receiver_of(node: ir.Instruction) -> ir.Instruction:
    """`a` in `a.method(...)`; the node itself when the method was fetched earlier."""
    return node.func.value if type(node) is ir.Call and type(node.func) is ir.Attribute else node


def receiver_under(node: ir.Instruction, methods: Container[str]) -> ir.Instruction:
    """`a` in `a.float().detach()`, past any calls of these methods."""
    while method_of(node) in methods:
        node = receiver_of(node)
    return node


def method_of(node: ir.Instruction | None) -> str:
    """`method` in `a.method(...)`; empty for anything else."""
    return node.func.name if type(node) is ir.Call and type(node.func) is ir.Attribute else ""


def root_of(node: ir.Instruction) -> ir.Instruction:
    """`a` in `a.b[0].c()`."""
    while isinstance(node, ir.Attribute | ir.Subscript | ir.Call):
        node = node.func if isinstance(node, ir.Call) else node.value
    return node


def iterated_name(node: ir.Instruction) -> str:
    """`loader` in `loader`, `self.loader`, `enumerate(tqdm(loader))` and `self.loader()`."""
    while type(node) is ir.Call and node.args:
        node = node.args[0].value
    return last_name(node.value if type(node) is ir.Subscript else node)


def callee_path(node: ir.Instruction) -> str:
    """`a.b` for `a.b`, `a.b(...)` and `a.b[...]`."""
    return dotted(node.func if type(node) is ir.Call else node.value if type(node) is ir.Subscript else node) or ""


def shape_of(node: object) -> Hashable:
    """Equal for expressions that differ only in layout, brackets and quotes."""
    if isinstance(node, ir.Instruction):
        return type(node), *(shape_of(getattr(node, name)) for name in node.__match_args__ if name != "quotes")
    return tuple(map(shape_of, node)) if type(node) is list else repr(node)


def call_of(node: ir.Instruction) -> ir.Call | None:
    """The call that has this as an argument which is not spread."""
    given = node.parent
    return given.parent if type(given) is ir.Argument and not given.star and type(given.parent) is ir.Call else None


def method_on(node: ir.Instruction) -> ir.Call | None:
    """The call `node.method(...)`."""
    return node.parent.parent if type(node.parent) is ir.Attribute and type(node.parent.parent) is ir.Call else None


def attribute_on(node: ir.Instruction) -> str:
    """`name` in `node.name`."""
    return node.parent.name if type(node.parent) is ir.Attribute else ""


def targets_of(node: ir.Instruction) -> list[ir.Instruction]:
    """What an assignment gives this expression's value to."""
    return node.parent.targets if type(node.parent) is ir.Assign and node.parent.value is node else []


def owner_of(node: ir.Instruction) -> ir.Class | None:
    """The class of the method around it."""
    return node.function.owner if node.function else None


def bound_arguments(function: ir.Function, call: ir.Call) -> dict[ir.Parameter, ir.Instruction]:
    is_static = any(name_of(each) == "staticmethod" for each in function.decorators)
    parameters, keywords = function.parameters[bool(function.owner) and not is_static :], call.keywords
    by_name = {each: keywords[each.name] for each in parameters if each.name in keywords}
    return dict(zip(parameters, call.positional, strict=False)) | by_name


def is_under_main_guard(node: ir.Instruction) -> bool:
    guards = ((each.test, each.body) for each in node.ancestors if type(each) is ir.If)
    return any(
        type(test) is ir.Compare and dotted(test.left) == "__name__" and test.operator == "==" and body.holds(node)
        for test, body in guards
    )
