"""Devices that are spelled out: `"cuda"`, `"cuda:1"` and `f"cuda:{i}"`."""

import re
import sys

from torchdevlint import ir
from torchdevlint.fixes.codemods.changes import KeepOnly, Replace
from torchdevlint.fixes.proofs import lookups
from torchdevlint.porting import chooser, destinations, holders, libraries, onward, origins, shapes
from torchdevlint.porting.holders import Holder
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import conventions, cuda, guarantees, views

_TEXT_METHODS = frozenset(dir(str)) | frozenset(dir(list)) | frozenset(dir(set))
_LOOKUPS = frozenset({"get", "getenv", "getattr", "setdefault", "pop", "setattr"})
_OPTIONS = frozenset({"add_argument", "option", "add_option", "DEFINE_string"})
_DEVICE_KEYWORDS = frozenset({"map_location", "device_map", "device_type", "accelerator", "devices"})


def read(scan: Scan, node: ir.Instruction) -> Place | None:
    if not names_device(scan, node):
        return None
    if libraries.counts_its_own_gpus(scan, node):
        problem = "names CUDA for a library that finds its own GPUs"
        return scan.obstacle(node, problem, 'give it "cpu" where it has none')
    if _stands_beside_cpu(node):
        return scan.obstacle(node, "is one of several devices to try", "list the best device in its place, once")
    site, choose = scan.site(node), scan.helper[chooser.BEST_DEVICE]
    if index := shapes.formatted_index(node):
        return scan.rewrite(node, KeepOnly(site, site.at(index), f"{choose}(", ")"))
    if not shapes.is_cuda_name(node):
        return scan.obstacle(node, "builds the name of a CUDA device", f"give the index to `{choose}`")
    call, ordinal = ir.call_of(node), shapes.text_of(node).partition(":")[2]
    if call and scan.callee(call) == "torch.device" and (index := shapes.argument(call, 1, "index")):
        return scan.rewrite(node, KeepOnly(site.at(call), site.at(index), f"torch.device({choose}(", "))"))
    if call and not ordinal and (ir.method_of(call) == "to" or scan.callee(call) in guarantees.MAKERS):
        return scan.rewrite(node, Replace(site, destinations.device_for(scan, call)))
    return scan.rewrite(node, Replace(site, f"{choose}({int(ordinal) if ordinal else ''})"))


def names_device(scan: Scan, node: ir.Instruction) -> bool:
    """Whether this names CUDA as the place for something. The word also labels, selects and is compared with."""
    is_name = shapes.is_cuda_name(node) or shapes.formatted_index(node) or shapes.is_built_from_cuda(node)
    return bool(is_name) and _is_used_as_device(scan, node, set())


def _stands_beside_cpu(node: ir.Instruction) -> bool:
    """As in `["cpu", "cuda"]`, which would name the CPU twice. A flag that picks one of the two is a plain choice."""
    if not lookups.is_written_out(listed := node.parent) or type(listed.parent) is ir.Subscript:
        return False
    return ir.Collection not in map(type, ir.targets_of(listed)) and "cpu" in map(shapes.text_of, listed.elements)


def tries_each_device(scan: Scan, loop: ir.For) -> bool:
    names = (part for each in origins.of(scan, loop.source) if lookups.is_written_out(each) for part in each.elements)
    return any(shapes.is_cuda_name(each) and _stands_beside_cpu(each) for each in names)


def _is_used_as_device(scan: Scan, node: ir.Instruction, seen: set[ir.Instruction]) -> bool:
    if (value := shapes.chosen_in(node)) in seen:
        return False
    seen.add(value)
    parent, names, call = value.parent, shapes.receiving_names(value), ir.call_of(value)
    if call and (parameter := _own_parameter(call, value)):
        if _is_called_device(parameter.name):
            return True
        uses = list(holders.readers(parameter.target))
    elif ir.method_of(call) in views.ADD_ONE - {"setdefault"}:
        uses = _takers_of_entry(scan, value)
    elif call:
        return _takes_device(scan, call, value, names)
    elif any(_is_called_device(name) or scan.program.named(_given_as_device, name) for name in names):
        return True
    elif lookups.is_written_out(parent):
        lists = (re.sub(r"(_id)?S?s?$", "", name, count=1) for name in shapes.receiving_names(parent))
        is_for_others = shapes.text_of(node) != "cuda" and any(map(_is_called_device, lists))
        if is_for_others and len(onward.trail_of(scan, [Holder(value)]).holders) <= 2:
            return True  # this file does not read it
        uses = _takers_of_entry(scan, value)
    elif type(parent) is ir.Return:
        uses = [read.parent for read in scan.file.reads_of(shapes.function_name(value)) if type(read.parent) is ir.Call]
    elif type(parent) is ir.Comprehension and parent.kind == "list":
        uses = [parent]
    else:
        targets = [parent.target] if type(parent) is ir.Parameter and names else ir.targets_of(value)
        uses = [*holders.variable_reads(targets)]
    return any(_is_used_as_device(scan, use, seen) for use in uses)


def _given_as_device(file: ir.File, name: str) -> list[ir.Instruction]:
    """The attributes, items and constants of this name that go to `.to` or `device=`."""
    items = (each for each in file.all(ir.Subscript) if ir.string_of(each.key) == name)
    return [
        each
        for each in (*file.attributes(name), *items, *(file.reads_of(name) if name.isupper() else ()))
        if lookups.keyword_of(each) in ("device", "map_location")
        or (ir.last_name(call := ir.call_of(each)) in ("to", "device") and lookups.position_of(each, call) == 0)
    ]


def _takers_of_entry(scan: Scan, entry: ir.Instruction) -> list[ir.Instruction]:
    """A list may hold labels, so the name of the variable that takes its entries is not enough."""
    return [use for use in onward.uses_of(scan, entry)[1:] if ir.call_of(use) or type(use.parent) is ir.Entry]


def _own_parameter(call: ir.Call, value: ir.Instruction) -> ir.Parameter | None:
    """The one that takes this argument, if the callee is a function of this file."""
    match lookups.holders(call.func):
        case [ir.Function(decorators=[]) as function]:
            return next((each for each, given in ir.bound_arguments(function, call).items() if given is value), None)
    return None


def _is_called_device(name: str) -> bool:
    word = name.strip("-_").replace("-", "_").rstrip("0123456789_").removesuffix("_name").removesuffix("_str")
    return conventions.names_device(word) or word.lower() in _DEVICE_KEYWORDS


def _takes_device(scan: Scan, call: ir.Call, value: ir.Instruction, keyword: list[str]) -> bool:
    callee, name, given = scan.callee(call), ir.name_of(call), call.positional
    if callee == "torch.device":
        is_for_cuda = scan.taker(shapes.chosen_in(call)).startswith("torch.cuda.")
        return not is_for_cuda and not isinstance(call.parent, ir.Compare | ir.Attribute)
    if callee in cuda.AUTOCASTS or callee in cuda.SCALERS or callee.startswith(("torch.amp.", "torch.cuda.")):
        return False  # each has a port of its own
    if name in _OPTIONS or name in _LOOKUPS:
        is_default = keyword == ["default"] or (not keyword and value is not given[0] and name != "add_argument")
        labels = [shapes.text_of(each) for each in given if each is not value]
        return is_default and (name in _OPTIONS or any(map(_is_called_device, labels)))
    if keyword:  # a `default` is that of a dataclass's field
        return any(map(_is_called_device, shapes.receiving_names(call) if keyword == ["default"] else keyword))
    if callee.startswith("torch."):
        return callee in cuda.LOADERS or name in ("device", "Generator", "set_default_device")
    is_plain_python = callee.partition(".")[0] in sys.stdlib_module_names and name != "partial"
    is_about_text = ir.method_of(call) in _TEXT_METHODS or conventions.names_report(name)
    return not (is_plain_python or is_about_text or conventions.names_text_work(name))
