"""Run a model's `forward` as a DataParallel replica, whose attribute writes are thrown away afterwards."""

from torchdevlint import ir
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Function
from torchdevlint.analysis.interpreter import classes
from torchdevlint.analysis.libraries import previews
from torchdevlint.domain.events import ReplicaWrite
from torchdevlint.domain.replicas import Replica
from torchdevlint.domain.sites import Site
from torchdevlint.domain.tensors import Array
from torchdevlint.domain.values import Const, Instance, Value

_CONVERSIONS = frozenset({"to", "cuda", "type", "type_as", "float", "half"})


def run(context: Context, model: Instance, wrap: Site) -> None:
    if context.mode.is_preview:
        return
    replica = Replica(context.state.path)
    with previews.preview(context, replica=replica):
        context.invoke(model, previews.unknown_call(context, wrap))
    written = [(owner, name, each) for (owner, name), each in replica.attributes.items() if each.write]
    caching = {owner for owner, _, each in written if not each.is_flag and not each.is_always_written}
    for owner, name, each in written:
        assert each.write is not None
        # Losing a cache only costs time. Losing a flag that guards other work makes that work repeat.
        is_cache = not each.is_always_written and (not each.is_flag or owner in caching)
        stale = each.stale_read or (None if is_cache else each.tested_read)
        if stale or _is_read_elsewhere(context, replica, owner, name):
            context.emit(ReplicaWrite(each.write, name, wrap, stale))
        elif not each.is_read and not _readers_in_class(context, owner, name):
            reads = (use for use in wrap.project.attributes(name, each.write.file) if not ir.class_of_self(use.value))
            # A tensor is kept for some reader. For an array or a constant, the project has to show one.
            if not each.is_host_data or any(type(use.parent) is not ir.Call for use in reads):
                context.emit(ReplicaWrite(each.write, name, wrap, is_presumed=True))


def note_read(context: Context, owner: Instance, name: str, site: Site) -> None:
    assert context.mode.replica is not None
    attribute = context.mode.replica.attribute(owner, name, site)
    attribute.is_read = True
    if attribute.initial is not owner.cells.get(name):
        return
    if context.frame.testing or any(name in test.node.usage.attributes for test in context.tests):
        attribute.tested_read = attribute.tested_read or site
    else:
        attribute.stale_read = attribute.stale_read or site


def note_write(context: Context, owner: Instance, name: str, value: Value, site: Site) -> None:
    replica = context.mode.replica
    assert replica is not None
    attribute = replica.attribute(owner, name, site)
    if not owner.site.activation.under_forward and not _keeps_value(site):
        attribute.write = attribute.write or site
        attribute.is_always_written |= context.state.path is replica.path
        attribute.is_host_data = isinstance(value, Array | Const)
        attribute.is_flag = type(value) is Const and isinstance(value.value, bool)


def _keeps_value(target: Site) -> bool:
    """`self.x = self.x.to(...)` loses nothing, nor does a default that is set wherever it is missing."""
    value = ir.assigned_to(target.node)
    match target.node.statement.parent.parent:
        case ir.If(test=ir.Unary(operand=ir.Call(ir.Name("hasattr"))), body=ir.Block([_])) if type(value) is ir.Const:
            return True
    value = value.body if type(value) is ir.Choice and ir.is_const(value.orelse, None) else value
    if value is None or ir.method_of(value) not in _CONVERSIONS:
        return False
    return ir.shape_of(ir.receiver_of(value)) == ir.shape_of(target.node)


def _is_read_elsewhere(context: Context, replica: Replica, owner: Instance, name: str) -> bool:
    if any(map(_is_read_of_other_object, context.checked.file.attributes(name))):
        return True
    return any(
        method.node not in replica.functions and name not in method.changed_attributes
        for method in _readers_in_class(context, owner, name)
    )


def _is_read_of_other_object(use: ir.Attribute) -> bool:
    """`np.mean` and `scores.mean()` only share its name."""
    is_called = type(use.parent) is ir.Call and use.parent.func is use
    return not (use.stored or is_called or ir.class_of_self(use.value))


def _readers_in_class(context: Context, owner: Instance, name: str) -> list[Function]:
    return [
        method
        for method in (classes.lineage(context, owner.cls).methods if owner.cls else ())
        if method.name != "__init__"
        and any(each.function is method.node and not each.stored for each in method.file.attributes(name))
    ]
