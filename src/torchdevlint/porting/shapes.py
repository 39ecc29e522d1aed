"""The forms in which code names CUDA, and small questions that several readers ask of an instruction."""

from collections.abc import Iterable
from itertools import chain

from torchdevlint import ir
from torchdevlint.fixes.proofs import lookups, objects
from torchdevlint.porting import chooser, holders
from torchdevlint.porting.scan import Scan
from torchdevlint.semantics import conventions, cuda, guarantees, operators, views

_TEMPLATES = ("cuda:%d", "cuda:%s", "cuda:%i", "cuda:{}", "cuda:{0}", "cuda:{:d}")


def text_of(node: ir.Instruction | None) -> str:
    match node:
        case ir.Const(str(text)) | ir.Format([str(text)]):
            return text
    return ""


def is_key(node: ir.Instruction) -> bool:
    return isinstance(node.parent, ir.Entry | ir.Comprehension) and node.parent.key is node


def is_cuda_name(node: ir.Instruction | None) -> bool:
    """`"cuda"` or `"cuda:1"`."""
    return (cuda.parse_device(text_of(node)) or ("",))[0] == "cuda"


def formatted_index(node: ir.Instruction) -> ir.Instruction | None:
    """`i` in `f"cuda:{i}"`, `"cuda:%d" % i`, `"cuda:" + str(i)` and `"cuda:{}".format(i)`."""
    match node:
        case ir.Format(["cuda:", ir.Instruction() as index], is_plain=True):
            return index
        case ir.Binary("%", left, right) if text_of(left) in _TEMPLATES:
            return right.elements[0] if lookups.is_written_out(right) and right.elements else right
        case ir.Binary("+", left, right) if text_of(left) == "cuda:":
            given = right.positional if type(right) is ir.Call and ir.dotted(right.func) == "str" else []
            return given[0] if len(given) == 1 else right
        case ir.Call(ir.Attribute(template, "format"), [ir.Argument(index, key, "")]):
            return index if text_of(template) in ([f"cuda:{{{key}}}"] if key else _TEMPLATES) else None
    return None


def is_built_from_cuda(node: ir.Instruction) -> bool:
    """A string that starts with the word, in whatever way it goes on."""
    if type(node) is ir.Binary and node.operator == "+":
        return text_of(node.left) in ("cuda", "cuda:") or is_built_from_cuda(node.left)
    return type(node) is ir.Format and len(node.parts) > 1 and node.parts[0] in ("cuda", "cuda:")


def device_name(scan: Scan, node: ir.Instruction) -> ir.Instruction:
    """`name` in `torch.device(name)`, or else the node itself."""
    given = node.args if type(node) is ir.Call and scan.callee(node) == "torch.device" else []
    return given[0].value if len(given) == 1 else node


def is_cuda_move(scan: Scan, node: ir.Instruction) -> bool:
    if type(node) is not ir.Call or ir.method_of(node) != "cuda":
        return False
    return not (node.args and scan.qualified(node.func) and scan.program.has_function("cuda"))


def cuda_type(scan: Scan, node: ir.Instruction) -> str:
    """The full name, for `torch.cuda.FloatTensor` and its kin, in code or in a string."""
    is_read = isinstance(node, ir.Name | ir.Attribute) and not node.stored
    name = scan.qualified(node) if is_read and ir.name_of(node).endswith("Tensor") else text_of(node)
    return name if name in cuda.CUDA_TYPES else ""


def may_be_cuda_type(scan: Scan, node: ir.Instruction) -> bool:
    """Such a type, what a port wrote for one, or a name that holds one somewhere."""
    is_alias = isinstance(node, ir.Name | ir.Attribute) and not scan.qualified(node).startswith("torch.")
    if is_alias and ir.name_of(node) in scan.program.type_aliases:
        return True
    return bool(cuda_type(scan, node)) or scan.calls_helper(node, chooser.TENSOR_TYPE)


def is_setting(scan: Scan, node: ir.Instruction) -> bool:
    """Settings, imported modules and `self` have attributes with the names of a tensor's."""
    return conventions.names_settings(ir.last_name(node)) or bool(scan.qualified(node))


def tensor_with(scan: Scan, node: ir.Instruction, field: str) -> ir.Instruction | None:
    """`x` in `x.device`, or in `x.dtype`."""
    owner = node.value if type(node) is ir.Attribute and node.name == field else None
    return None if owner is None or is_setting(scan, owner) else owner


def destination_of(scan: Scan, node: ir.Instruction) -> ir.Instruction | None:
    """`d` in `x.to(d)` and `torch.zeros(device=d)`."""
    if type(node) is ir.Call and ir.method_of(node) == "to":
        return argument(node, 0, "device")
    return node.keywords.get("device") if type(node) is ir.Call and scan.callee(node) in guarantees.MAKERS else None


def asks_for_gpu(scan: Scan, node: ir.Instruction) -> bool:
    return scan.callee(node) == cuda.PROBE or scan.calls_helper(node, chooser.HAS_ACCELERATOR)


def makes_module(scan: Scan, node: ir.Instruction) -> bool:
    callee = scan.callee(node).removesuffix(".from_pretrained")
    is_layer = callee.startswith("torch.nn.") and callee.rpartition(".")[2][0].isupper()
    return (is_layer and callee not in guarantees.MAKERS) or scan.program.is_module_class(ir.name_of(node))


def is_module(scan: Scan, node: ir.Instruction) -> bool:
    """By how it is made, or by what is done with it or with its moved self."""
    receiver = ir.receiver_under(node, guarantees.MOVES | {"train", "eval", "half", "float"})
    if type(receiver) is ir.Call and scan.calls_helper(receiver, *chooser.MOVERS):
        receiver = receiver.args[0].value
    if ir.dotted(receiver) == "self" or any(makes_module(scan, each) for each in objects.constructors(receiver)):
        return True
    reads = (read for each in (receiver, *ir.targets_of(node)) for read in holders.readers(each))
    return any(
        ir.attribute_on(each) in views.MODULE_METHODS or type(each.parent) is ir.Call
        for each in chain([node], reads)
        if type(each) is not ir.Attribute or not _is_torch_member(each)
    )


def _is_torch_member(member: ir.Attribute) -> bool:
    """`x.mean()` and `torch.autograd.grad(...)` are no reads of `self.mean` and `x.grad`."""
    is_method = operators.signature(f"Tensor.{member.name}") and not holders.is_own(member)
    return bool(is_method) or ir.qualified(member).startswith("torch.")


def is_reported(scan: Scan, node: ir.Instruction) -> bool:
    """It is, or is part of, a report or a call of `torch.cuda`."""
    calls = [each for each in (node, *node.ancestors) if type(each) is ir.Call]
    is_for_cuda = any(scan.callee(each).startswith("torch.cuda.") for each in calls)
    return is_for_cuda or any(map(conventions.names_report, map(ir.name_of, calls)))


def inside(parts: Iterable[ir.Instruction]) -> list[ir.Instruction]:
    return [node for part in parts for node in part.descendants]


def function_name(node: ir.Instruction) -> str:
    return node.function.name if node.function else ""


def values_of(node: ir.Instruction) -> list[ir.Instruction]:
    """What a variable was given, or else the expression itself."""
    return lookups.values(node) or [node]


def argument(call: ir.Call, position: int | None, name: str = "") -> ir.Instruction | None:
    return call.positional[position] if position is not None and call.positional[position:] else call.keywords.get(name)


def is_spread(call: ir.Call) -> bool:
    return any(part.star for part in call.args)


def chosen_in(node: ir.Instruction) -> ir.Instruction:
    """The largest expression that may have this one's value, through `a if c else b` and `a or b`."""
    while isinstance(node.parent, ir.Choice | ir.Logic | ir.Walrus) and node is not getattr(node.parent, "test", None):
        node = node.parent
    return node


def options(node: ir.Instruction) -> list[ir.Instruction]:
    return [*options(node.body), *options(node.orelse)] if type(node) is ir.Choice else [node]


def receiving_names(node: ir.Instruction) -> list[str]:
    """What the expression's value is called: by a variable, a keyword, a parameter, a key or a function."""
    match node.parent:
        case ir.Argument(keyword=name) if name:
            return [name]
        case ir.Parameter(target, default=value) if value is node:
            return [target.name]
        case ir.Entry(key, value) if key and value is node:
            return [text_of(key)]
        case ir.Return() if node.function:
            return [function_name(node)]
        case ir.Collection(parent=ir.Assign([ir.Collection(_, targets), *_])):
            return [ir.last_name(each) for each in targets if ir.assigned_to(each) is node]
    return [ir.last_name(target) for target in ir.targets_of(node)]
