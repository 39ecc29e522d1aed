"""Whether anything can depend on the device that a checkpoint is loaded to."""

from collections.abc import Iterator

from torchdevlint import ir
from torchdevlint.domain.events import Load
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Restore
from torchdevlint.fixes.proofs import lookups, objects
from torchdevlint.fixes.proofs.failures import NO_DEVICE_ERRORS, may_be_caught
from torchdevlint.semantics import cuda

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
    checked = load.site.activation.checked
    if not all(_is_copied(load, use) for use in _final_uses(load.site.node, importable=not checked.cells)):
        return False
    if lookups.functions(facts.modules, "__setstate__"):
        return False  # it computes with the tensors while they load
    # `assign=True` marks the dictionary, and every later load from it then keeps its tensors too.
    may_assign = any(file.gaps or "assign" in file.usage.keywords for file in (checked.file, load.site.file))
    return not may_assign and not may_be_caught(load.site.node, NO_DEVICE_ERRORS)


def only_gives_a_global(load: Load) -> bool:
    """The file does not read what it loads, so it is there to be imported."""
    return any(type(each) is ir.Name and not each.file.reads_of(each.name) for each in ir.targets_of(load.site.node))


def fallback_is_safe(load: Load, facts: FileFacts) -> bool:
    """Without CUDA, a load that worked gave CPU tensors, unless the project has another accelerator to load them to."""
    others = set(cuda.ACCELERATORS) - {"cuda"} | {"accelerator", "torch_xla"}
    is_named = any(others & (file.usage.strings | file.usage.attributes) for file in facts.modules)
    is_named = (is_named or not others.isdisjoint(load.site.declared.targets)) and not _only_restores(load)
    return not is_named and not may_be_caught(load.site.node, NO_DEVICE_ERRORS)


def _only_restores(load: Load) -> bool:
    """Its tensors go to nothing but `load_state_dict`, or are moved at once."""
    calls = ((ir.call_of(use), ir.attribute_on(use)) for use in _final_uses(load.site.node, importable=False))
    is_restored = all(ir.method_of(call) == "load_state_dict" or move == "to" for call, move in calls)
    return is_restored and "assign" not in load.site.file.usage.keywords


def _final_uses(loaded: ir.Instruction, *, importable: bool) -> Iterator[ir.Instruction]:
    """Those of the result and of its parts, but for the ones that only ask about it."""
    waiting, seen = [loaded], {loaded}
    while waiting:
        for use in ir.uses(waiting.pop(), importable=importable):
            if part := _part_of(use):
                waiting += {part} - seen
                seen.add(part)
            elif not _only_asks(use):
                yield use


def _is_copied(load: Load, node: ir.Instruction) -> bool:
    """With a subclass, `self` and `cls` may make any other model."""
    call = ir.call_of(node)
    if call is None or load.site.activation.checked.calls.restores.get(call) is not Restore.COPIES:
        return False
    made = objects.constructors(ir.root_of(call))
    return bool(made) and not any(ir.parameter(ir.root_of(each)) for each in made)


def _part_of(node: ir.Instruction) -> ir.Instruction | None:
    """The expression that passes on some of its tensors."""
    parent, method = node.parent, ir.method_on(node)
    if type(parent) is ir.Subscript and not parent.stored:
        return parent if lookups.is_literal(parent.key, str) else None
    if type(parent) is ir.Choice and parent.test is not node:
        return parent
    if method and ir.method_of(method) == "items":
        return _renaming(method)
    is_by_name = method is not None and any(lookups.is_literal(each, str) for each in method.positional[:1])
    return method if is_by_name and ir.method_of(method) in _GIVE_A_PART else None


def _renaming(items: ir.Call) -> ir.Instruction | None:
    """`{new(key): value for key, value in state.items() if wanted(key)}`."""
    match whole := items.parent.parent:
        case ir.Comprehension("dict", _, value, [ir.Clause(ir.Collection("tuple", [*_, ir.Name(name)]), source), *_]):
            reads = [each for each in whole.file.reads_of(name) if whole.holds(each)]
            return whole if source is items and reads == [value] else None
    return None


def _only_asks(node: ir.Instruction) -> bool:
    parent = node.parent
    if type(parent) is ir.Compare:
        asks_for_key = parent.operator in ("in", "not in") and lookups.is_literal(parent.left, str)
        return parent.operator in ("is", "is not") if parent.left is node else asks_for_key
    is_dropped = type(parent) is ir.Discard or type(parent.parent) is ir.Delete
    return is_dropped or ir.method_of(ir.method_on(node)) == "keys" or lookups.taker(node) in _GIVE_NO_TENSOR
