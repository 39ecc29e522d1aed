"""Whether anything can depend on the device that a checkpoint is loaded to."""

import sys
from collections.abc import Iterator

from torchdevlint import ir
from torchdevlint.domain.events import Load
from torchdevlint.fixes.proofs import lookups, objects, users
from torchdevlint.fixes.proofs.failures import may_be_caught
from torchdevlint.linker import Project, names
from torchdevlint.semantics import cuda, guarantees, layers

_GIVE_A_PART = frozenset({"get", "pop"})
_LOADING_HOOKS = ("_hook", "_hooks", "extra_state", "_load_from_state_dict", "quantization", "hub", "jit")
_PLAIN_PACKAGES = sys.stdlib_module_names | {
    "torch",
    "torchvision",
    "numpy",
    "scipy",
    "matplotlib",
    "tqdm",
    "PIL",
    "yaml",
}
_LONGEST_TRAIL = 8
_GIVE_NO_TENSOR = frozenset(f"builtins.{name}" for name in ("len", "int", "float"))


def spreads_arguments(load: Load) -> bool:
    """Another caller may pass `map_location` among them."""
    return any(each.star for each in getattr(load.site.node, "args", ()))


def mapping_to_cpu_is_safe(load: Load) -> bool:
    """Each use of the result, and of its parts, only asks about it or has a module copy from it.

    A global is not proved, since importers may read it. Nor is a part that is moved at once: the copy is no leaf, is
    no longer tied to another, and for a whole model leaves its plain attributes behind.
    """
    checked = load.site.activation.checked
    if not all(_is_copied(load, use) for use in _final_uses(load, importable=not checked.cells)):
        return False
    if lookups.functions(load.site, "__setstate__"):
        return False  # it computes with the tensors while they load
    # `assign=True` marks the dictionary, and every later load from it then keeps its tensors too.
    may_assign = any(
        file.gaps or "assign" in file.usage.keywords for file in (load.site.file, *lookups.near(load.site, "assign"))
    )
    return not may_assign and not may_fall_back(load)


def only_gives_a_global(load: Load) -> bool:
    """The file does not read what it loads, so it is there to be imported."""
    return any(type(each) is ir.Name and not each.file.reads_of(each.name) for each in ir.targets_of(load.site.node))


def may_fall_back(load: Load) -> bool:
    """The project catches the error of a missing GPU, so a run in which it is raised still works."""
    return may_be_caught(load.site.project, load.site.node, at_once=True)


def may_need_other_accelerator(load: Load) -> bool:
    """Without CUDA, a load that worked gave CPU tensors, unless the project has another accelerator to load them to."""
    others = set(cuda.ACCELERATORS) - {"cuda"} | {"accelerator", "torch_xla"}
    is_named = any(
        others & (file.usage.strings | file.usage.attributes) for file in lookups.near(load.site, *sorted(others))
    )
    return (is_named or not others.isdisjoint(load.site.declared.targets)) and not _only_restores(load)


def _only_restores(load: Load) -> bool:
    """Its tensors go to nothing but `load_state_dict`, or are moved at once."""
    calls = ((ir.call_of(use), ir.attribute_on(use)) for use in _final_uses(load, importable=False))
    is_restored = all(ir.method_of(call) == "load_state_dict" or move == "to" for call, move in calls)
    return is_restored and "assign" not in load.site.file.usage.keywords


def _final_uses(load: Load, *, importable: bool) -> Iterator[ir.Instruction]:
    """Those of the result and of its parts, but for the ones that only ask about it."""
    waiting, seen = [load.site.node], {load.site.node}
    while waiting:
        for use in ir.uses(waiting.pop(), importable=importable):
            part = _part_of(use)
            if (onward := [part] if part else users.next_uses(load.site.project, use)) is not None:
                waiting += set(onward) - seen
                seen.update(onward)
            elif not _only_asks(use):
                yield use


def _is_copied(load: Load, node: ir.Instruction) -> bool:
    """With a subclass, `self` and `cls` may make any other model."""
    call = ir.call_of(node)
    if call is None or ir.method_of(call) != "load_state_dict":
        return False
    is_plain = len(call.positional) <= 2 and call.keywords.keys() <= {"strict"}
    project, file = load.site.project, lookups.edited_file(load.site)
    return is_plain and is_module(project, ir.receiver_of(call)) and project.remembered(_all_modules_copy, file)


def is_module(project: Project, node: ir.Instruction, depth: int = _LONGEST_TRAIL) -> bool:
    """Whichever caller gives it."""
    node = ir.receiver_under(node, layers.MODULE_RETURNS_SELF | layers.MOVE_METHODS)
    if parameter := ir.parameter(node):
        sources = users.given_for(project, parameter)
    elif type(node) is ir.Call:
        classes = [each for each in names.definitions(project, node.func) if type(each) is ir.Class]
        bases = (base for cls in classes for each in names.lineage(project, cls) for base in each.bases)
        if ir.callee(node).startswith("torch.nn.") or "torch.nn.Module" in map(ir.qualified, bases):
            return True
        sources = users.results(project, node)
    elif type(node) is ir.Attribute:
        sources = [] if any(users.foreign_stores(project, node)) else objects.attribute_values(node)
    else:
        sources = lookups.values(node)
    return bool(depth and sources) and all(is_module(project, each, depth - 1) for each in sources)


def _all_modules_copy(project: Project, near: ir.File) -> bool:
    """No code that may run with this has its own way to load, and no library's modules are in use."""
    files = project.files_naming("torch", *guarantees.RESTORING_HOOKS, near=near)
    imports = ((each, file) for file in files for each in file.usage.imports if not each.level)
    outer = {
        each.module.partition(".")[0] for each, file in imports if not project.modules.find(each.module, 0, file.path)
    }
    words = {word for file in files for word in file.names}
    is_hooked = any(word.endswith(_LOADING_HOOKS) for word in words) or project.functions("load_state_dict", near)
    is_replaced = any(lookups.stores(file, "load_state_dict") for file in files)
    return not (is_hooked or is_replaced) and outer <= _PLAIN_PACKAGES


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
