"""Whether a `load_state_dict` copies the tensors that it is given, so that their device cannot matter."""

from __future__ import annotations

from torchdevlint import ir
from torchdevlint.analysis.core import contents, joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.interpreter import classes
from torchdevlint.domain.sites import Restore
from torchdevlint.domain.values import Call, Collection, Instance, Mapping, ObjectKind, Opaque, Slot, Value
from torchdevlint.semantics import guarantees, layers, operators

_USES_OF_DATA = (ir.Binary, ir.Unary, ir.Compare, ir.If, ir.Index, ir.Slice, ir.Format)
_TAKE_NUMBERS = ("builtins.range", "builtins.len", "builtins.int", "builtins.float", "math.", "numpy.")


def note(context: Context, target: Instance | Opaque, call: Call) -> None:
    """Only a function's own analysis speaks for all of its callers, and `self` may be of any subclass."""
    site, restores = call.site, context.checked.calls.restores
    if site.activation.call is not None or not site.is_checked:
        return
    kind = Restore.UNKNOWN
    if len(call.positional) <= 2 and call.keywords.keys() <= {"state_dict", "strict"}:
        if type(target) is Instance and target.kind is ObjectKind.OPTIMIZER:
            kind = Restore.PLACES
        elif _copies(context, target, set()):
            kind = Restore.COPIES
    restores[site.node] = kind if restores.get(site.node, kind) is kind else Restore.UNKNOWN


def _copies(context: Context, value: Value, seen: set[Value]) -> bool:
    if type(value) is not Instance or value is context.frame.receiver:
        return False
    if value in seen:
        return True
    seen.add(value)
    classes.force(context, value)
    if not value.is_module or Slot.EXPOSED in value.cells:
        return False
    is_plain = _is_plain_class(context, value) if value.cls else bool(value.library)
    return is_plain and all(_copies(context, part, seen) for part in _submodules(context, value))


def _is_plain_class(context: Context, module: Instance) -> bool:
    lineage = classes.lineage(context, module.cls)
    files = {context.checked.file, *(cls.file for cls in lineage.classes)}
    named = (each for file in files for hook in guarantees.RESTORING_HOOKS for each in file.attributes(hook))
    if any(cls.node.decorators for cls in lineage.classes) or any(each.stored for each in named):
        return False
    was_built = Slot.INITIALISED in module.cells
    return was_built and not lineage.has_unknown_base and not any(map(lineage.defines, guarantees.RESTORING_HOOKS))


def _submodules(context: Context, module: Instance) -> list[Value]:
    """With the unknown values that the class does not plainly use as data."""
    found: list[Value] = []
    for name, held in list(module.cells.items()):
        if name is Slot.CHILDREN and isinstance(held, Collection | Mapping):
            found += (option for member in contents.members(held) for option in joins.options(member))
        elif isinstance(name, str):
            for option in joins.options(held):
                is_unknown_layer = type(option) is Opaque and _is_used_as_layer(context, module, name)
                if is_unknown_layer or (joins.is_module(option)):
                    found.append(option)
    return found


def _is_used_as_layer(context: Context, module: Instance, name: str) -> bool:
    if module.cls is None:
        return True
    files = {cls.file for cls in classes.lineage(context, module.cls).classes}
    uses = [use for file in files for use in file.attributes(name) if ir.class_of_self(use.value)]
    return not all(map(_is_data, uses)) or all(use.stored for use in uses)


def _is_data(node: ir.Instruction) -> bool:
    """Whether it is used here as no module can be."""
    parent, method = node.parent, ir.method_of(ir.method_on(node))
    if node.stored or isinstance(parent, _USES_OF_DATA):
        return True
    if type(parent) is ir.Subscript:
        return _is_data(parent)
    if type(parent) is ir.Attribute:
        return _is_tensor_method(method) if method else _is_data(parent)
    call = ir.call_of(parent if type(parent) is ir.Collection else node)
    function = ir.callee(call)
    is_sized = function in guarantees.MAKERS or function.startswith(_TAKE_NUMBERS)
    is_layer = function.rpartition(".")[0] == "torch.nn" and function.rpartition(".")[2] not in layers.CONTAINERS
    return is_sized or is_layer or bool(operators.signature(function)) or _is_tensor_method(ir.method_of(call))


def _is_tensor_method(name: str) -> bool:
    return name in ("size", "view") or name in operators.TENSOR_ONLY
