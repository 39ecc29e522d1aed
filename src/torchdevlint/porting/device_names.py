"""Code that reads a device's name, and knows only CUDA's: it takes the name apart, or looks something up by it."""

from torchdevlint import ir
from torchdevlint.fixes.codemods.changes import Surround
from torchdevlint.porting import chooser, onward, origins, shapes
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import conventions, cuda

_TAKE_APART = frozenset({"split", "rsplit", "partition", "rpartition", "replace", "removeprefix", "lstrip", "strip"})
_KEEP_THE_NAME = ("builtins.str", "torch.device")
_SERIES = ("list", "generator")
_ONE_KEY = "is a key, and the same as its neighbours on other machines", "use the position as the key"
_APART = "takes a device's name apart, which has no index on other machines", "use `torch.device(...).index or 0`"


def read(scan: Scan, node: ir.Instruction) -> Place | None:
    text = shapes.text_of(node)
    if type(node) is ir.Const and shapes.is_cuda_name(node):
        return _in_table(scan, node) or _in_choice(scan, node)
    if text in cuda.CUDA_TYPES and shapes.is_key(node):
        return scan.doubt(node, "is among the only types that this code knows", "go by the dtype")
    if cuda.family_before_index(text) == "cuda" and ir.targets_of(node):
        return scan.doubt(node, "builds the name of a CUDA device", "give the index to the chooser")
    if _is_counted_with(scan, node) and scan.program.runs_only_on_cuda:
        return scan.doubt(node, "is no GPU's index on the CPU", "use 0 there")
    match node:
        case ir.Attribute(_, "device", parent=ir.Index()) if scan.program.names_several_gpus:
            return scan.doubt(node, *_ONE_KEY)
        case ir.Call(args=[_, *_]) if scan.calls_helper(node, chooser.BEST_DEVICE):
            return _used_as_text(scan, node)
        case ir.Call(ir.Attribute(name, method), positional=[mark, *_]) if method in _TAKE_APART:
            is_kind = type(node.parent) is ir.Subscript and ir.is_const(node.parent.key, 0)
            is_split = shapes.text_of(mark) in (":", "cuda:") and not is_kind
            return scan.doubt(node, *_APART) if is_split and _is_device(scan, name) else None
    return _module_of_device(scan, node) if type(node) is ir.Call else None


def _is_counted_with(scan: Scan, node: ir.Instruction) -> bool:
    """A device's index, in arithmetic or as a key. On the CPU it is None or -1."""
    is_index = type(node) is ir.Attribute and node.name == "index" and _is_device(scan, node.value)
    uses = onward.uses_of(scan, node) if is_index or ir.method_of(node) == "get_device" else ()
    return any(isinstance(use.parent, ir.Binary | ir.Index | ir.Entry) for use in uses)


def _is_device(scan: Scan, node: ir.Instruction) -> bool:
    return any(
        scan.calls_helper(_named_by(scan, each), chooser.BEST_DEVICE)
        or (ir.is_path(each) and conventions.names_device(ir.last_name(each).removesuffix("_type")))
        for each in origins.of(scan, _named_by(scan, node))
    )


def _named_by(scan: Scan, node: ir.Instruction) -> ir.Instruction:
    """`a` in `str(a)`, `torch.device(a)` and `a.type`."""
    if type(node) is ir.Call and scan.callee(node) in _KEEP_THE_NAME and node.args:
        return _named_by(scan, node.args[0].value)
    return _named_by(scan, node.value) if type(node) is ir.Attribute and node.name == "type" else node


def _used_as_text(scan: Scan, chosen: ir.Call) -> Place | None:
    whole = chosen.parent.parent if scan.taker(chosen) in _KEEP_THE_NAME else chosen
    is_one_of_several = getattr(whole.parent, "kind", "") in _SERIES or type(whole.parent) is ir.Collection
    for use in onward.uses_of(scan, whole):
        if type(use.parent) is ir.Subscript and type(use) is not ir.Call:
            return scan.doubt(chosen, "has no index on other machines, but is taken apart", _APART[1])
        if is_one_of_several and (type(use.parent) is ir.Index or shapes.is_key(use)):
            return scan.doubt(chosen, *_ONE_KEY)
    return None


def _in_table(scan: Scan, name: ir.Const) -> Place | None:
    match name.parent:
        case ir.Entry(key, parent=ir.Dict(entries) as table) if key is name:
            known = [each.key for each in entries]
            keys = [use.parent.key for use in onward.uses_of(scan, table) if type(use.parent) is ir.Subscript]
        case ir.Collection(_, elements, parent=ir.Compare(_, left, right)) if right is name.parent:
            known, keys = [*elements], [left]
        case _:
            return None
    if "mps" in map(shapes.text_of, known) or not any(key and _is_device(scan, key) for key in keys):
        return None
    return scan.doubt(name, "is among the only devices that this code knows", 'add "mps", "xpu" and "cpu"')


def _in_choice(scan: Scan, name: ir.Const) -> Place | None:
    """A `case`, or a member of an enumeration."""
    choice = name.scope.node
    if type(name.parent) is ir.Pattern:
        choice = next(each for each in name.ancestors if type(each.parent) is ir.Block)
    elif type(choice) is not ir.Class or not any("Enum" in ir.name_of(each) for each in choice.bases):
        return None
    if "mps" in map(shapes.text_of, choice.descendants) and not scan.program.needs_cuda:
        return None
    return scan.doubt(name, "is one choice of several, and is still made without CUDA", "use the best device")


def _module_of_device(scan: Scan, call: ir.Call) -> Place | None:
    """`getattr(torch, kind)`. The CPU's module lacks most of what `torch.cuda` has."""
    callee, given = scan.callee(call), call.positional
    is_lookup = callee == "builtins.getattr" and len(given) == 2 and scan.qualified(given[0]) == "torch"
    if not (is_lookup or (callee == "torch.get_device_module" and given)) or not _is_device(scan, kind := given[-1]):
        return None
    used = set(map(ir.attribute_on, ir.uses(call)))
    if used <= cuda.IN_EVERY_MODULE or (type(kind) is ir.Choice and shapes.text_of(kind.orelse) == "cuda"):
        return None
    if not used <= cuda.IDLE_WITHOUT_CUDA or type(kind) is ir.Choice:
        return scan.doubt(call, "lacks most of `torch.cuda` on the CPU", "test the device first")
    return scan.adjust(call, Surround(scan.site(kind), "", f' if {scan.has_accelerator} else "cuda"'))
