"""Checkpoints that are loaded to where they were saved from."""

from torchdevlint import ir
from torchdevlint.fixes.codemods.changes import AddKeyword, Replace
from torchdevlint.porting import chooser, onward, shapes
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import cuda


def read(scan: Scan, node: ir.Instruction) -> Place | None:
    if type(node) is not ir.Call or (callee := scan.callee(node)) not in cuda.LOADERS:
        return None
    site, given = scan.site(node), shapes.argument(node, cuda.LOADERS[callee], "map_location")
    if given is None and shapes.is_spread(node):
        problem = "may put tensors back on CUDA, since its spread arguments are not known"
        return scan.doubt(node, problem, "make sure that they hold a `map_location`")
    if given is None:
        return scan.adjust(node, AddKeyword(site, "map_location", _location(scan, node)))
    if type(given) is ir.Dict and any(shapes.is_cuda_name(each.value) for each in given.entries):
        return scan.obstacle(given, "maps tensors to CUDA", "give one device")
    options = (each for value in shapes.values_of(given) for each in shapes.options(value))
    if not (unset := [each for each in options if each is not given and _is_unset(scan, each)]):
        return None
    location = f"({code})" if " " in (code := _location(scan, node)) else code
    if type(given) is ir.Name:
        return scan.adjust(node, Replace(site.at(given), f"{given.name} or {location}"))
    return scan.adjust(node, *(Replace(site.at(each), location) for each in unset))


def _is_unset(scan: Scan, node: ir.Instruction) -> bool:
    choice = node.parent
    is_for_cuda = type(choice) is ir.Choice and choice.body is node and scan.callee(choice.test) == cuda.PROBE
    return ir.is_const(node, None) and not is_for_cuda


def _location(scan: Scan, load: ir.Call) -> str:
    """TorchScript archives and tensor subclasses take None or a device, and no function."""
    if all(map(_is_copied_or_passed_along, onward.uses_of(scan, load))):
        return f'None if {cuda.PROBE}() else "cpu"'
    if scan.callee(load) == "torch.jit.load" or shapes.is_module(scan, load):
        return f"None if {cuda.PROBE}() else " + (scan.best_device if scan.program.needs_cuda else '"cpu"')
    return f"{scan.helper[chooser.SAVED_LOCATION]}()"


def _is_copied_or_passed_along(node: ir.Instruction) -> bool:
    if call := ir.call_of(node):
        return ir.method_of(call) == "load_state_dict" and "assign" not in call.keywords
    return set(map(type, ir.targets_of(node))) == {ir.Name} or type(node.parent) is ir.Subscript
