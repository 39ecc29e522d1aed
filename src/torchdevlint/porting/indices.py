"""A bare number where torch takes a device: `x.to(0)`, `x.to(rank)`, `device=y.get_device()`."""

from torchdevlint import ir
from torchdevlint.fixes.proofs import lookups
from torchdevlint.ir import branches
from torchdevlint.porting import chooser, destinations, origins, shapes
from torchdevlint.porting.habits import plain_name
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import conventions, cuda

_TAKE_A_DEVICE = ("torch.device", "torch.Generator", "torch.set_default_device")
_GIVE_NUMBERS = ("builtins.int", "builtins.range", "torch.distributed.get_rank")


def read(scan: Scan, node: ir.Instruction) -> Place | None:
    given = _device_argument(scan, node) if type(node) is ir.Call else None
    if given is None:
        return None
    if change := destinations.device_of_index(scan, given):
        return scan.rewrite(given, change)
    if lookups.is_literal(given, int):
        return scan.rewrite(node, scan.given_to(chooser.BEST_DEVICE, given))
    found, name = origins.of(scan, given), ir.last_name(given) if ir.is_path(given) else ""
    if any(_is_index(scan, each, given) for each in found):
        is_sure = not any(ir.is_const(each, None) or type(each) is ir.Unary for each in found)
    elif conventions.names_gpu_index(name) and not name.isupper():
        is_sure = _is_never_none(scan, given, name)
    else:
        return None
    if is_sure:
        return scan.adjust(node, scan.given_to(chooser.BEST_DEVICE, given))
    advice = f"unless it can be None, give it to `{scan.helper[chooser.BEST_DEVICE]}`"
    return scan.doubt(given, "may be the number of a GPU", advice)


def _device_argument(scan: Scan, call: ir.Call) -> ir.Instruction | None:
    callee, method = scan.callee(call), ir.method_of(call)
    if callee in _TAKE_A_DEVICE or (method == "to" and scan.program.imports_torch):
        return shapes.argument(call, 0, "device")
    is_of_torch = (callee.startswith("torch.") and not callee.startswith("torch.cuda.")) or method.startswith("new_")
    return call.keywords.get("device") if is_of_torch else None


def _is_index(scan: Scan, node: ir.Instruction, given: ir.Instruction) -> bool:
    if type(node) is ir.Binary:
        is_text = any(lookups.is_text(each) and not ir.call_of(each) for each in node.descendants)
        return not is_text and (node.operator in ("%", "//") or ir.is_number(node.right))
    if lookups.is_literal(node, int) or scan.callee(node) in _GIVE_NUMBERS:  # unless a port wrote it in a GPU's place
        return not (type(node.parent) is ir.Choice and scan.callee(node.parent.body) == "torch.cuda.current_device")
    if type(node) is ir.Subscript and conventions.names_gpu_index(ir.last_name(node.value).removesuffix("s")):
        return True
    if not ir.is_path(node):
        return ir.method_of(node) == "get_device" and destinations.is_tensor(scan, ir.receiver_of(node))
    name, owner = ir.last_name(node), node.value if type(node) is ir.Attribute else node
    if conventions.names_device(name) and shapes.is_setting(scan, owner):
        return name in scan.program.finds(_set_to_number, name, "add_argument")
    return node is not given and name.lower() in ("rank", "local_rank")


def _set_to_number(node: ir.Instruction) -> list[str]:
    """The name of an option or a variable."""
    match node:
        case ir.Call(func, positional=[ir.Const(str(option)), *_]) if plain_name(func) == "add_argument":
            return [option.strip("-").replace("-", "_")] if "int" in map(plain_name, node.keywords.values()) else []
        case ir.Assign([target], _, value) if lookups.is_literal(value, int):
            return [plain_name(target)]
    return []


def _is_never_none(scan: Scan, given: ir.Instruction, name: str) -> bool:
    """`.to(None)` moves nothing, where the chooser would take None for the current GPU."""
    if (parameter := ir.parameter(given)) and parameter.default:
        return lookups.is_literal(parameter.default, int)
    if (values := shapes.values_of(given)) != [given]:
        return all(scan.callee(value) == "builtins.int" for value in values)
    calls = [(node, node.args[0].value) for node in scan.nodes if type(node) is ir.Call and node.args]
    if options := [call for call, first in calls if shapes.text_of(first).replace("-", "_") == f"__{name}"]:
        return all(lookups.is_literal(call.keywords.get("default"), int) for call in options)
    setters = ((call, first) for call, first in calls if scan.callee(call) == cuda.SET_DEVICE)
    selected = (first for call, first in setters if not any(branches.conditions(call)))
    return name.lower().endswith("rank") or ir.shape_of(given) in map(ir.shape_of, selected)
