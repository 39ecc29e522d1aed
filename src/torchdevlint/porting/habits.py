"""What one instruction, in any file, shows of how its project treats CUDA.

What an earlier port wrote in CUDA's place counts too, so that a second run sees the same project.
"""

from collections.abc import Iterator

from torchdevlint import ir
from torchdevlint.fixes.proofs import lookups
from torchdevlint.ir import branches
from torchdevlint.porting import chooser
from torchdevlint.semantics import conventions, cuda, views

_QUESTIONS = (".cuda.is_available", ".cuda.device_count", f".{chooser.HAS_ACCELERATOR}")
SCRIPTING = ("script", "script_method", "export")


def plain_name(node: ir.Instruction | None) -> str:
    """`c` for `c` and `a.c`, but not for a call or an item."""
    return node.name if isinstance(node, ir.Name | ir.Attribute) else ""


def viewed(node: ir.Instruction) -> ir.Instruction:
    """`a.b` in `a.b[0].data.view(-1)`."""
    match node:
        case ir.Attribute(whole, name) if name in views.ATTRIBUTES and plain_name(whole) != "self":
            return viewed(whole)
        case ir.Subscript(whole):
            return viewed(whole)
    return viewed(ir.receiver_of(node)) if ir.method_of(node) in views.METHODS else node


def needs_cuda(node: ir.Instruction) -> bool:
    """It puts something on CUDA without asking, or stops if the answer is no."""
    return _stops_without_cuda(node) or (_places_on_cuda(node) and not any(map(_may_ask_for_gpu, node.ancestors)))


def is_fallback(node: ir.Instruction) -> bool:
    """It asks for CUDA, and goes on without."""
    if isinstance(node, ir.If | ir.Choice):
        return _asks(node.test) and not _stops_without_cuda(node)
    return type(node) is ir.Assign and not node.annotation and _asks(node)


def _asks(test: ir.Instruction) -> bool:
    names = (ir.dotted(each) or "" for each in test.descendants)
    return any(f".{name}".rstrip("_").endswith(_QUESTIONS) for name in names)


def _stops_without_cuda(node: ir.Instruction) -> bool:
    if type(node) is not ir.If or not _asks(node.test):
        return type(node) is ir.Assert and _asks(node.test)
    blocks = (node.orelse, node.body if isinstance(node.test, ir.Unary | ir.Compare) else None)
    ends = [getattr(block.statements[-1], "value", block.statements[-1]) for block in blocks if type(block) is ir.Block]
    called = {plain_name(end.func) for end in ends if type(end) is ir.Call}
    return ir.Raise in map(type, ends) or not called.isdisjoint(conventions.END_THE_RUN)


def _may_ask_for_gpu(choice: ir.Instruction) -> bool:
    match choice:
        case ir.If(test) | ir.Choice(test) if not branches.is_case(choice):
            words = (ir.string_of(each) or plain_name(each) for each in test.descendants)
            return any(conventions.gpu_polarity(word) or conventions.names_device(word) for word in words)
        case ir.Try(handlers=[_, *_]) | ir.Logic("and") | ir.Compare():
            return True
    return False


def _places_on_cuda(node: ir.Instruction) -> bool:
    match node:
        case ir.Call(ir.Attribute(name="cuda")) | ir.Argument(ir.Const(int()), "device"):
            return True
        case ir.Attribute(ir.Attribute(name="cuda"), name):
            return name.endswith("Tensor") or name in ("set_device", "current_device", "synchronize")
        case ir.Call(func, positional=[first, *_]) if plain_name(func) in ("to", "device"):
            return _is_gpu(first) or lookups.is_literal(first, int)
        case ir.Call(positional=[ir.Const(str(key)), default]):
            return conventions.names_device(key) and _is_gpu(default)
        case ir.Argument(keyword="device" | "default" | "map_location") | ir.Assign() | ir.Return() | ir.Entry():
            return _is_gpu(node.value)
        case ir.Parameter() | ir.Logic():
            return any(map(_is_gpu, node.operands))
    return False


def _is_gpu(node: ir.Instruction | None) -> bool:
    match node:
        case ir.Call(func) if plain_name(func).rstrip("_") == chooser.BEST_DEVICE:
            return all(type(each) is ir.Const for each in node.positional)
        case ir.Const(str(text)) | ir.Format([str(text), *_]) | ir.Binary(left=ir.Const(str(text))):
            return text.partition(":")[0] == "cuda"
    return False


def gpu_indices(node: ir.Instruction) -> list[int]:
    if type(node) is ir.Call and plain_name(node.func).rstrip("_") in ("cuda", chooser.BEST_DEVICE, "device"):
        given = [each.body if type(each) is ir.Choice else each for each in node.positional]
        return [each.value for each in given if type(each) is ir.Const and type(each.value) is int] if given else [0]
    device = cuda.parse_device(text) if (text := ir.string_of(node)) else None
    return [device[1] or 0] if device and device[0] == "cuda" else []


def gpu_flags(node: ir.Instruction) -> Iterator[str]:
    """The variables, attributes and keywords that say whether there is CUDA."""
    match node:
        case ir.Assign(targets, None, value) if _is_cuda_test(value):
            yield from filter(None, map(plain_name, targets))
        case ir.Argument(value, keyword) if conventions.gpu_polarity(keyword) > 0 and _is_cuda_test(value):
            yield keyword


def _is_cuda_test(node: ir.Instruction | None) -> bool:
    match node:
        case ir.Logic("and", left, right):
            return _is_cuda_test(left) or _is_cuda_test(right)
        case ir.Compare("==" | "in", _, right):
            return any(map(_is_gpu, getattr(right, "elements", [right])))
    return type(node) is ir.Call and not node.positional and _asks(node.func)


def type_aliases(node: ir.Instruction) -> Iterator[str]:
    """The names that hold a type such as `torch.cuda.FloatTensor`."""
    match node:
        case ir.Assign(targets, None, value) if _is_cuda_type(value):
            yield from filter(None, map(plain_name, targets))
        case ir.Parameter(default=default, parent=ir.Function()) if _is_cuda_type(default):
            yield node.name


def _is_cuda_type(node: ir.Instruction | None) -> bool:
    if type(node) is ir.Choice:
        return _is_cuda_type(node.body) or _is_cuda_type(node.orelse)
    is_type = type(node) is ir.Attribute and node.name.endswith("Tensor") and plain_name(node.value) == "cuda"
    return is_type or (ir.string_of(node) or "").startswith("torch.cuda.")


def uploaders(node: ir.Instruction) -> Iterator[str]:
    """A function that only moves its first argument to a GPU."""
    match node.body.statements[-1] if type(node) is ir.Function else None:
        case ir.Return(ir.Call(ir.Attribute(moved, "cuda" | "to")) as move, function=ir.Function(name, [first, *_])):
            if plain_name(viewed(moved)) == first.name != "self" and "cpu" not in map(ir.string_of, move.positional):
                yield name.name


def scripted(node: ir.Instruction) -> Iterator[str]:
    """What is handed to TorchScript."""
    match node:
        case ir.Class(bases=bases) if "ScriptModule" in map(plain_name, bases):
            yield "forward"
        case ir.Function(decorators=decorators) if any(map(_is_scripting, decorators)):
            yield node.name
        case ir.Call(func, positional=[first, *_]) if _is_scripting(func):
            yield plain_name(first)


def _is_scripting(node: ir.Instruction) -> bool:
    if type(node) is ir.Attribute:
        return plain_name(node.value) == "jit" and node.name in SCRIPTING
    return plain_name(node) in SCRIPTING[:2]
