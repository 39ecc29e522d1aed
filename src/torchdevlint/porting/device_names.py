"""Code that reads a device's name, and knows only CUDA's: it takes the name apart, or looks something up by it."""

from __future__ import annotations

from collections.abc import Iterable

import libcst as cst

from torchdevlint.fixes.codemods.changes import Surround
from torchdevlint.porting import chooser, holders, onward, origins, shapes
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import conventions, cuda
from torchdevlint.source import syntax

_TAKE_APART = frozenset({"split", "rsplit", "partition", "rpartition", "replace", "removeprefix", "lstrip", "strip"})
_KEEP_THE_NAME = ("builtins.str", "torch.device")
_ONE_KEY = "is a key, and the same as its neighbours on other machines", "use the position as the key"
_APART = "takes a device's name apart, which has no index on other machines", "use `torch.device(...).index or 0`"


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    if type(node) is cst.SimpleString and shapes.is_cuda_name(node):
        return _in_table(scan, node) or _in_choice(scan, node)
    if shapes.text_of(node) in cuda.CUDA_TYPES and getattr(scan.flow.parents[node], "key", None) is node:
        return scan.obstacle(node, "is among the only types that this code knows", "go by the dtype", needs_cuda=False)
    if _is_kept_template(scan, node):
        return scan.obstacle(
            node, "builds the name of a CUDA device", "give the index to the chooser", needs_cuda=False
        )
    if scan.survey.habits.runs_only_on_cuda and _is_counted_with(scan, node):
        return scan.obstacle(node, "is no GPU's index on the CPU", "use 0 there", needs_cuda=False)
    if len(scan.survey.habits.gpus) > 1 and syntax.last_name(node) == "device" and type(node) is cst.Attribute:
        if type(scan.flow.parents[node]) is cst.Index:
            return scan.obstacle(node, *_ONE_KEY, needs_cuda=False)
    if type(node) is not cst.Call:
        return None
    if scan.calls_helper(node, chooser.BEST_DEVICE):
        return _used_as_text(scan, node)
    given = syntax.positional(node)
    if syntax.method_of(node) in _TAKE_APART and given and shapes.text_of(given[0]) in (":", "cuda:"):
        is_kind = type(item := scan.flow.parents[node]) is cst.Subscript and holders.key_in(item) == 0
        if not is_kind and _is_device(scan, syntax.receiver_of(node)):
            return scan.obstacle(node, *_APART, needs_cuda=False)
    return _module_of_device(scan, node, given)


def _is_kept_template(scan: Scan, node: cst.CSTNode) -> bool:
    text = shapes.text_of(node)
    return cuda.family_before_index(text) == "cuda" and bool(scan.flow.targets_of(node))


def _is_counted_with(scan: Scan, node: cst.CSTNode) -> bool:
    """A device's index, in arithmetic or as a key. On the CPU it is None or -1."""
    is_index = type(node) is cst.Attribute and node.attr.value == "index" and _is_device(scan, node.value)
    if not is_index and syntax.method_of(node) != "get_device":
        return False
    parents = (scan.flow.parents[use] for use in onward.uses_of(scan, node))
    return any(isinstance(each, cst.BinaryOperation | cst.Index | cst.DictElement) for each in parents)


def _is_device(scan: Scan, node: cst.CSTNode) -> bool:
    while (inner := _named_by(scan, node)) is not node:
        node = inner
    return any(
        scan.calls_helper(_named_by(scan, each), chooser.BEST_DEVICE)
        or (syntax.is_path(each) and conventions.names_device(syntax.last_name(each).removesuffix("_type")))
        for each in origins.of(scan, node)
    )


def _named_by(scan: Scan, node: cst.CSTNode) -> cst.CSTNode:
    """`a` in `str(a)`, `torch.device(a)` and `a.type`."""
    if type(node) is cst.Call and scan.callee(node) in _KEEP_THE_NAME and node.args:
        return node.args[0].value
    return node.value if type(node) is cst.Attribute and node.attr.value == "type" else node


def _used_as_text(scan: Scan, chosen: cst.Call) -> Place | None:
    flow = scan.flow
    whole = taker if (taker := flow.call_of(chosen)) and scan.callee(taker) in _KEEP_THE_NAME else chosen
    is_one_of_several = isinstance(flow.parents[whole], cst.Element | cst.ListComp | cst.GeneratorExp)
    for use in onward.uses_of(scan, whole) if chosen.args else ():
        parent = flow.parents[use]
        if type(parent) is cst.Subscript and parent.value is use and type(use) is not cst.Call:
            return scan.obstacle(
                chosen, "has no index on other machines, but is taken apart", _APART[1], needs_cuda=False
            )
        if is_one_of_several and (type(parent) is cst.Index or getattr(parent, "key", None) is use):
            return scan.obstacle(chosen, *_ONE_KEY, needs_cuda=False)
    return None


def _in_table(scan: Scan, name: cst.SimpleString) -> Place | None:
    flow = scan.flow
    entry = flow.parents[name]
    table = flow.parents[entry]
    keys: Iterable[cst.CSTNode] = ()
    if type(entry) is cst.DictElement and entry.key is name:
        items = (flow.parents[use] for use in onward.uses_of(scan, table))
        keys = filter(None, (syntax.key_of(each) for each in items if type(each) is cst.Subscript))
    elif type(entry) is cst.Element and type(test := flow.parents[table]) is cst.ComparisonTarget:
        keys = [cst.ensure_type(flow.parents[test], cst.Comparison).left]
    known = {shapes.text_of(getattr(each, "key", each.value)) for each in getattr(table, "elements", ())}
    if "mps" not in known and any(_is_device(scan, key) for key in keys):
        problem = "is among the only devices that this code knows"
        return scan.obstacle(name, problem, 'add "mps", "xpu" and "cpu"', needs_cuda=False)
    return None


def _in_choice(scan: Scan, name: cst.SimpleString) -> Place | None:
    """A `case`, or a member of an enumeration."""
    flow = scan.flow
    choice: cst.CSTNode
    if type(flow.parents[name]) is cst.MatchValue:
        choice = next(each for each in flow.ancestors(name) if type(each) is cst.Match)
    else:
        owner = flow.scopes[name].node
        if type(owner) is not cst.ClassDef or not any("Enum" in flow.name_of(each.value) for each in owner.bases):
            return None
        choice = owner
    if "mps" in map(shapes.text_of, scan.inside([choice])) and not scan.survey.habits.needs_cuda:
        return None
    return scan.obstacle(
        name, "is one choice of several, and is still made without CUDA", "use the best device", needs_cuda=False
    )


def _module_of_device(scan: Scan, call: cst.Call, given: list[cst.BaseExpression]) -> Place | None:
    """`getattr(torch, kind)`. The CPU's module lacks most of what `torch.cuda` has."""
    callee = scan.callee(call)
    is_lookup = callee == "builtins.getattr" and len(given) == 2 and scan.qualified(given[0]) == "torch"
    if not (is_lookup or (callee == "torch.get_device_module" and given)) or not _is_device(scan, kind := given[-1]):
        return None
    if type(kind) is cst.IfExp and shapes.text_of(kind.orelse) == "cuda":
        return None
    used = {scan.flow.attribute_on(use) for use in scan.flow.uses(call)}
    if used <= cuda.IN_EVERY_MODULE:
        return None
    if not used <= cuda.IDLE_WITHOUT_CUDA or type(kind) is cst.IfExp:
        return scan.obstacle(call, "lacks most of `torch.cuda` on the CPU", "test the device first", needs_cuda=False)
    change = Surround(scan.site(kind), "", f' if {scan.helper(chooser.HAS_ACCELERATOR)}() else "cuda"')
    return scan.rewrite(call, change, needs_cuda=False)
