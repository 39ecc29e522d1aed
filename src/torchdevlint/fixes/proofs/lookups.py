"""Small questions that several proofs ask of an instruction or a file."""

from typing import TypeGuard

from torchdevlint import ir
from torchdevlint.domain.sites import Site

LEAF_SIGNS = frozenset({"grad", "requires_grad", "requires_grad_", "retain_grad", "is_leaf", "register_hook"})
ONLY_MEASURE = frozenset({"shape", "size", "dtype", "dim", "numel"})


def stores(file: ir.File, name: str) -> list[ir.Attribute]:
    return [each for each in file.attributes(name) if each.stored]


def loads(file: ir.File, name: str) -> list[ir.Attribute]:
    return [each for each in file.attributes(name) if not each.stored]


def mentions(file: ir.File, *names: str) -> list[ir.Instruction]:
    """As a variable or as an attribute."""
    return [each for name in names for each in (*file.reads_of(name), *file.attributes(name))]


def near(site: Site, *words: str) -> list[ir.File]:
    """The files with one of these names that may run in one program with the file that gets the edit."""
    return site.project.files_naming(*words, near=edited_file(site))


def edited_file(site: Site) -> ir.File:
    return site.activation.checked.reported or site.activation.checked.file


def returned_by(function: ir.Function) -> list[ir.Instruction]:
    """Empty if it yields, or may run off its end."""
    parts = [part for part in function.body.descendants if part.function is function]
    if type(function.body.statements[-1]) is not ir.Return or any(type(part) is ir.Yield for part in parts):
        return []
    return [part.value or part for part in parts if type(part) is ir.Return]


def functions(site: Site, *names: str) -> list[ir.Function]:
    return [each for file in near(site, *names) for name in names for each in file.functions(name)]


def imported_packages(file: ir.File) -> set[str]:
    return {name.partition(".")[0] for name in file.imports}


def bindings(node: ir.Instruction) -> frozenset[ir.Binding]:
    """Like the next two, empty for anything but a variable."""
    return ir.definitions(node) if type(node) is ir.Name else frozenset()


def holders(node: ir.Instruction) -> list[ir.Instruction]:
    return [each.holder for each in bindings(node)]


def values(node: ir.Instruction) -> list[ir.Instruction]:
    return ir.values(node) if type(node) is ir.Name else []


def held(node: ir.Instruction) -> list[ir.Instruction]:
    """A variable's values, or else the expression itself."""
    return ir.values(node) if type(node) is ir.Name else [node]


def reads_at(name: str, place: ir.Instruction) -> list[ir.Name]:
    """Those that may see the value which the variable has at this place."""
    return [read for binding in ir.definitions_at(name, place) for read in ir.reads(name, binding)]


def reads_the_same(name: ir.Name, place: ir.Instruction) -> bool:
    """Whenever the name is read, the place runs too, and sees the same value."""
    return ir.runs_with(name, place) and ir.is_unchanged(name, place)


def has_one_name(name: ir.Name) -> bool:
    """Each of its values is a call's result that goes to no other target."""
    return all(type(each) is ir.Call and len(ir.targets_of(each)) == 1 for each in ir.values(name))


def decorators(function: ir.Function | ir.Class | None) -> set[str]:
    return set(map(ir.name_of, function.decorators if function else ()))


def managers_around(node: ir.Instruction) -> list[ir.Instruction]:
    return [each.manager for block in node.ancestors if type(block) is ir.With for each in block.items]


def tests_around(node: ir.Instruction) -> list[ir.Instruction]:
    """Those that are true wherever it runs, innermost first."""
    return [each.test for each in node.ancestors if isinstance(each, ir.If | ir.Choice) and each.body.holds(node)]


def calls_in(*nodes: ir.Instruction) -> list[ir.Call]:
    return [part for node in nodes for part in node.descendants if type(part) is ir.Call]


def taker(node: ir.Instruction) -> str:
    """The dotted name of the imported or built-in function that gets this argument."""
    return ir.callee(ir.call_of(node))


def keyword_of(node: ir.Instruction) -> str:
    return node.parent.keyword if type(node.parent) is ir.Argument else ""


def star_of(node: ir.Instruction) -> str:
    return node.parent.star if type(node.parent) is ir.Argument else ""


def position_of(node: ir.Instruction, call: ir.Instruction | None) -> int | None:
    return call.positional.index(node) if type(call) is ir.Call and node in call.positional else None


def is_called(node: ir.Instruction) -> bool:
    return type(node.parent) is ir.Call


def is_bare_cuda(node: ir.Instruction) -> bool:
    return type(node) is ir.Call and ir.method_of(node) == "cuda" and not node.args


def is_literal(node: ir.Instruction | None, *kinds: type) -> bool:
    return type(node) is ir.Const and type(node.value) in kinds


def is_text(node: ir.Instruction | None) -> bool:
    return is_literal(node, str, bytes) or type(node) is ir.Format


def is_written_out(node: ir.Instruction | None) -> TypeGuard[ir.Collection]:
    """`[a, b]` or `a, b`."""
    return type(node) is ir.Collection and node.kind != "set"


def members(node: ir.Instruction) -> list[ir.Instruction]:
    """Those of a list or a tuple that is written out, spread or not. Of anything else, the node itself."""
    elements = node.elements if is_written_out(node) else [node]
    return [each.value if type(each) is ir.Spread else each for each in elements]


def is_sequence(node: ir.Instruction | None) -> bool:
    """A list or a tuple that is written out, or a list comprehension."""
    return isinstance(node, ir.Collection | ir.Comprehension) and node.kind in ("list", "tuple")


def has_slice(node: ir.Subscript) -> bool:
    return any(type(each) is ir.Slice for each in node.index.items)


def compares_values(node: ir.Compare) -> bool:
    """It is no chain, and asks neither for identity nor for membership."""
    return node.operator in ("==", "!=", "<", "<=", ">", ">=")
