"""Where a presumed batch comes from, in code that the interpreter has not followed."""

from itertools import islice

from torchdevlint import ir
from torchdevlint.linker import Project, values
from torchdevlint.linker.closure import closure

_MOST_PLACES = 300


def comes_placed(project: Project, source: ir.Instruction) -> bool:
    """Some of what the project passes or returns there has been moved. The runs that see it speak for it."""

    def parts(node: ir.Instruction) -> list[ir.Instruction]:
        match node:
            case ir.Collection(_, elements):
                return list(elements)
            case ir.Dict():
                return [each.value for each in node.entries]
            case ir.Comprehension():
                return [node.value]
            case ir.Name() if type(node.parent) is ir.Parameter:
                return values.arguments(project, node.parent)
        return [] if ir.method_of(node) in ("to", "cuda") else values.sources(project, node)

    return any(map(_is_placed, islice(closure([source], parts), _MOST_PLACES)))


def _is_placed(node: ir.Instruction) -> bool:
    if type(node) is not ir.Call or "cpu" in node.usage.strings:
        return False
    if ir.method_of(node) == "to":
        return not all(ir.qualified(each.value).startswith("torch.") for each in node.args)
    return ir.method_of(node) == "cuda" or ("device" in node.keywords and ir.callee(node).startswith("torch."))
