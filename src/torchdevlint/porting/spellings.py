"""Devices that are spelled out: `"cuda"`, `"cuda:1"` and `f"cuda:{i}"`."""

from __future__ import annotations

import sys

import libcst as cst

from torchdevlint.fixes.codemods.changes import KeepOnly, Replace
from torchdevlint.porting import chooser, destinations, libraries, onward, origins, shapes
from torchdevlint.porting.holders import Holder
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import conventions, cuda, guarantees, views
from torchdevlint.source import syntax

_TEXT_METHODS = frozenset(dir(str)) | frozenset(dir(list)) | frozenset(dir(set))
_LOOKUPS = frozenset({"get", "getenv", "getattr", "setdefault", "pop", "setattr"})
_OPTIONS = frozenset({"add_argument", "option", "add_option", "DEFINE_string"})
_DEVICE_KEYWORDS = frozenset({"map_location", "device_map", "device_type", "accelerator", "devices"})


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    if not names_device(scan, node):
        return None
    if libraries.counts_its_own_gpus(scan, node):
        return scan.obstacle(
            node, "names CUDA for a library that finds its own GPUs", 'give it "cpu" where it has none'
        )
    if _stands_beside_cpu(scan, node):
        return scan.obstacle(node, "is one of several devices to try", "list the best device in its place, once")
    site, choose = scan.site(node), scan.helper(chooser.BEST_DEVICE)
    if index := shapes.formatted_index(node):
        return scan.rewrite(node, KeepOnly(site, site.at(index), f"{choose}(", ")"))
    if not shapes.is_cuda_name(node):
        return scan.obstacle(node, "builds the name of a CUDA device", f"give the index to `{choose}`")
    call, ordinal = scan.flow.call_of(node), shapes.text_of(node).partition(":")[2]
    if call and scan.callee(call) == "torch.device" and (index := shapes.argument(call, 1, "index")):
        whole = site.at(call)
        return scan.rewrite(node, KeepOnly(whole, site.at(index), f"torch.device({choose}(", "))"))
    places_value = call and (syntax.method_of(call) == "to" or scan.callee(call) in guarantees.MAKERS)
    if call and places_value and not ordinal:
        return scan.rewrite(node, Replace(site, destinations.device_for(scan, call)))
    return scan.rewrite(node, Replace(site, f"{choose}({int(ordinal) if ordinal else ''})"))


def names_device(scan: Scan, node: cst.CSTNode) -> bool:
    """Whether this names CUDA as the place for something. The word also labels, selects and is compared with."""
    if not (shapes.is_cuda_name(node) or shapes.formatted_index(node) or shapes.is_built_from_cuda(node)):
        return False
    return _is_used_as_device(scan, node, set())


def _stands_beside_cpu(scan: Scan, node: cst.CSTNode) -> bool:
    """As in `["cpu", "cuda"]`, which would name the CPU twice. A flag that picks one of the two is a plain choice."""
    entry = scan.flow.parents[node]
    listed = scan.flow.parents[entry] if type(entry) is cst.Element else None
    if not isinstance(listed, cst.List | cst.Tuple) or type(scan.flow.parents[listed]) is cst.Subscript:
        return False
    is_unpacked = any(isinstance(each, cst.Tuple | cst.List) for each in scan.flow.targets_of(listed))
    return not is_unpacked and any(shapes.text_of(each.value) == "cpu" for each in listed.elements)


def tries_each_device(scan: Scan, loop: cst.For) -> bool:
    listed = (each for each in origins.of(scan, loop.iter) if isinstance(each, cst.List | cst.Tuple))
    names = (part.value for each in listed for part in each.elements)
    return any(shapes.is_cuda_name(each) and _stands_beside_cpu(scan, each) for each in names)


def _is_used_as_device(scan: Scan, node: cst.CSTNode, seen: set[cst.CSTNode]) -> bool:
    flow, value = scan.flow, shapes.chosen_in(scan, node)
    if value in seen:
        return False
    seen.add(value)
    parent, names = flow.parents[value], shapes.receiving_names(scan, value)
    if (call := flow.call_of(value)) and (parameter := _own_parameter(scan, call, value)):
        reads = flow.reads(parameter.name.value, flow.bindings[parameter.name])
        return _is_called_device(parameter.name.value) or any(
            _is_used_as_device(scan, read, seen) for read in list(reads)
        )
    if call and syntax.method_of(call) in views.ADD_ONE - {"setdefault"}:
        return _is_entry_used(scan, value, seen)
    if call:
        return _takes_device(scan, call, value, names)
    if any(_is_called_device(name) or (name and name in scan.survey.used_as_device) for name in names):
        return True
    if type(parent) is cst.Element and isinstance(listed := flow.parents[parent], cst.List | cst.Tuple):
        is_for_others = shapes.text_of(node) != "cuda" and any(
            _is_called_device(name.removesuffix("s").removesuffix("S").removesuffix("_id"))
            for name in shapes.receiving_names(scan, listed)
        )
        has_reads = len(onward.trail_of(scan, [Holder(value)]).holders) > 2
        return _is_entry_used(scan, value, seen) or (is_for_others and not has_reads)
    if type(parent) is cst.Return and (function := flow.function(parent)):
        calls = (flow.parents[read] for read in flow.reads_of(function.name.value))
        return any(_is_used_as_device(scan, call, seen) for call in calls if type(call) is cst.Call)
    if type(parent) is cst.ListComp:
        return _is_used_as_device(scan, parent, seen)
    variables = [each for each in (parent.name,) if parent.default is value] if type(parent) is cst.Param else []
    variables += (each for each in flow.targets_of(value) if type(each) is cst.Name)
    reads = [read for each in variables for read in flow.reads(each.value, flow.bindings[each])]
    return any(_is_used_as_device(scan, read, seen) for read in reads)


def _is_entry_used(scan: Scan, entry: cst.CSTNode, seen: set[cst.CSTNode]) -> bool:
    """A list may hold labels, so the name of the variable that takes its entries is not enough."""
    uses = onward.uses_of(scan, entry)[1:]
    takers = (use for use in uses if scan.flow.call_of(use) or type(scan.flow.parents[use]) is cst.DictElement)
    return any(_is_used_as_device(scan, use, seen) for use in takers)


def _own_parameter(scan: Scan, call: cst.Call, value: cst.CSTNode) -> cst.Param | None:
    """The one that takes this argument, if the callee is a function of this file."""
    found = scan.flow.definitions(call.func) if type(call.func) is cst.Name else ()
    function = next(iter(found)).holder if len(found) == 1 else None
    if type(function) is not cst.FunctionDef or function.decorators:
        return None
    pairs = ((each, shapes.argument(call, at, each.name.value)) for at, each in enumerate(syntax.parameters(function)))
    return next((parameter for parameter, given in pairs if given is value), None)


def _is_called_device(name: str) -> bool:
    word = name.strip("-_").replace("-", "_").rstrip("0123456789_").removesuffix("_name").removesuffix("_str")
    return conventions.names_device(word) or word.lower() in _DEVICE_KEYWORDS


def _takes_device(scan: Scan, call: cst.Call, value: cst.CSTNode, keyword: list[str]) -> bool:
    callee, name, given = scan.callee(call), scan.flow.name_of(call), syntax.positional(call)
    if callee == "torch.device" and isinstance(
        scan.flow.parents[call], cst.Comparison | cst.ComparisonTarget | cst.Attribute
    ):
        return False
    if callee == "torch.device" and scan.callee(scan.flow.call_of(shapes.chosen_in(scan, call))).startswith(
        "torch.cuda."
    ):
        return False
    if callee in cuda.AUTOCASTS or callee in cuda.SCALERS or callee.startswith(("torch.amp.", "torch.cuda.")):
        return False  # each has a port of its own
    if name in _OPTIONS or name in _LOOKUPS:
        is_default = keyword == ["default"] or (not keyword and value is not given[0] and name != "add_argument")
        labels = [shapes.text_of(each) for each in given if each is not value]
        return is_default and (name in _OPTIONS or any(map(_is_called_device, labels)))
    if keyword == ["default"]:  # a dataclass's field
        return any(map(_is_called_device, shapes.receiving_names(scan, call)))
    if keyword:
        return callee == "torch.device" or _is_called_device(keyword[0])
    if callee.startswith("torch."):
        return callee in cuda.LOADERS or name in ("device", "Generator", "set_default_device")
    is_plain_python = callee.partition(".")[0] in sys.stdlib_module_names and name != "partial"
    is_about_text = syntax.method_of(call) in _TEXT_METHODS or conventions.names_report(name)
    return not (is_plain_python or is_about_text or conventions.names_text_work(name))
