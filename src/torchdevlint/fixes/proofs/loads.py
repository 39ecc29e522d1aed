"""Whether anything can depend on the device that a checkpoint is loaded to."""

from __future__ import annotations

from collections.abc import Iterator

import libcst as cst

from torchdevlint.domain.events import Load
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Restore
from torchdevlint.flow import Flow, flow_of
from torchdevlint.fixes.proofs.failures import NO_DEVICE_ERRORS, may_be_caught
from torchdevlint.flow.tree import descendants
from torchdevlint.fixes.proofs import objects
from torchdevlint.semantics import cuda
from torchdevlint.source import syntax

_GIVE_A_PART = frozenset({"get", "pop"})
_GIVE_NO_TENSOR = frozenset(f"builtins.{name}" for name in ("len", "int", "float"))


def spreads_arguments(load: Load) -> bool:
    """Another caller may pass `map_location` among them."""
    return any(each.star for each in getattr(load.site.node, "args", ()))


def mapping_to_cpu_is_safe(load: Load, facts: FileFacts) -> bool:
    """Each use of the result, and of its parts, only asks about it or has a known module copy from it.

    A global is not proved, since importers may read it. Nor is a part that is moved at once: the copy is no leaf, is
    no longer tied to another, and for a whole model leaves its plain attributes behind.
    """
    checked, flow = load.site.activation.checked, flow_of(load.site.fragment)
    if not all(_is_copied(flow, load, use) for use in _final_uses(flow, load.site.node, importable=not checked.cells)):
        return False
    if any(flow_of(file).functions("__setstate__") for file in facts.modules):
        return False  # it computes with the tensors while they load
    # `assign=True` marks the dictionary, and every later load from it then keeps its tensors too.
    may_assign = "assign" in checked.file.index.keywords
    return not (flow.has_gaps or may_assign) and not may_be_caught(flow, load.site.node, NO_DEVICE_ERRORS)


def only_gives_a_global(load: Load) -> bool:
    """The file does not read what it loads, so it is there to be imported."""
    flow = flow_of(load.site.fragment)
    return any(type(each) is cst.Name and not flow.reads_of(each.value) for each in flow.targets_of(load.site.node))


def fallback_is_safe(load: Load, facts: FileFacts) -> bool:
    """Without CUDA, a load that worked gave CPU tensors, unless the project has another accelerator to load them to."""
    flow = flow_of(load.site.fragment)
    others = set(cuda.ACCELERATORS) - {"cuda"} | {"accelerator", "torch_xla"}
    indexes = (file.index for file in facts.modules)
    is_named = any(not others.isdisjoint((*index.strings, *index.attributes)) for index in indexes)
    is_named = (is_named or not others.isdisjoint(load.site.declared.targets)) and not _only_restores(flow, load)
    return not is_named and not may_be_caught(flow, load.site.node, NO_DEVICE_ERRORS)


def _only_restores(flow: Flow, load: Load) -> bool:
    """Its tensors go to nothing but `load_state_dict`, or are moved at once."""
    calls = ((flow.call_of(use), flow.attribute_on(use)) for use in _final_uses(flow, load.site.node, importable=False))
    is_restored = all(syntax.method_of(call) == "load_state_dict" or move == "to" for call, move in calls)
    return is_restored and "assign" not in load.site.fragment.file.index.keywords


def _final_uses(flow: Flow, loaded: cst.CSTNode, *, importable: bool) -> Iterator[cst.CSTNode]:
    """Those of the result and of its parts, but for the ones that only ask about it."""
    waiting, seen = [loaded], {loaded}
    while waiting:
        for use in flow.uses(waiting.pop(), importable=importable):
            if part := _part_of(flow, use):
                waiting += {part} - seen
                seen.add(part)
            elif not _only_asks(flow, use):
                yield use


def _is_copied(flow: Flow, load: Load, node: cst.CSTNode) -> bool:
    """With a subclass, `self` and `cls` may make any other model."""
    call = flow.call_of(node)
    if call is None or load.site.activation.checked.calls.restores.get(call) is not Restore.COPIES:
        return False
    made = objects.constructors(flow, syntax.root_of(call))
    makers = (syntax.root_of(each) for each in made)
    return bool(made) and not any(type(each) is cst.Name and flow.parameter(each) for each in makers)


def _part_of(flow: Flow, node: cst.CSTNode) -> cst.CSTNode | None:
    """The expression that passes on some of its tensors."""
    parent, method = flow.parents[node], flow.method_on(node)
    if type(parent) is cst.Subscript and parent not in flow.stored:
        return parent if type(syntax.key_of(parent)) is cst.SimpleString else None
    if type(parent) is cst.IfExp and parent.test is not node:
        return parent
    if method and syntax.method_of(method) == "items":
        return _renaming(flow, method)
    is_by_name = method is not None and [type(each) for each in syntax.positional(method)[:1]] == [cst.SimpleString]
    return method if is_by_name and syntax.method_of(method) in _GIVE_A_PART else None


def _renaming(flow: Flow, items: cst.Call) -> cst.DictComp | None:
    """`{new(key): value for key, value in state.items() if wanted(key)}`."""
    clause = flow.parents[items]
    whole = flow.parents[clause]
    if type(clause) is not cst.CompFor or type(whole) is not cst.DictComp or type(clause.target) is not cst.Tuple:
        return None
    name = syntax.dotted(clause.target.elements[-1].value)
    reads = [part for part in descendants(whole) if type(part) is cst.Name and part not in flow.stored]
    return whole if [read for read in reads if read.value == name] == [whole.value] else None


def _only_asks(flow: Flow, node: cst.CSTNode) -> bool:
    parent = flow.parents[node]
    if type(parent) is cst.ComparisonTarget:
        whole = cst.ensure_type(flow.parents[parent], cst.Comparison)
        return isinstance(parent.operator, cst.In | cst.NotIn) and type(whole.left) is cst.SimpleString
    if type(parent) is cst.Comparison:
        return isinstance(parent.comparisons[0].operator, cst.Is | cst.IsNot)
    is_dropped = type(parent) is cst.Expr or type(flow.parents[parent]) is cst.Del
    return (
        is_dropped
        or syntax.method_of(flow.method_on(node)) == "keys"
        or flow.callee(flow.call_of(node)) in _GIVE_NO_TENSOR
    )
