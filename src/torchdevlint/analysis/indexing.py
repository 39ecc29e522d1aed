"""Read and write by subscript."""

from __future__ import annotations

import libcst as cst

from torchdevlint.analysis import (
    checkpoints,
    containers,
    escapes,
    expressions,
    graphs,
    harmless_moves,
    host_results,
    host_uses,
    joins,
    meetings,
    modules,
    process,
    retention,
)
from torchdevlint.analysis.context import Context
from torchdevlint.domain.devices import may_be_host
from torchdevlint.domain.events import Meeting
from torchdevlint.domain.values import (
    SOME_DIMS,
    Argument,
    Array,
    Checkpoint,
    Collection,
    Const,
    Either,
    External,
    Instance,
    Mapping,
    Opaque,
    Part,
    Shape,
    Slot,
    Species,
    Tensor,
    Value,
)

# One index, or None for a slice.
Index = Argument | None


def _indices(context: Context, node: cst.Subscript) -> list[Index]:
    found: list[Index] = []
    for element in node.slice:
        part = element.slice
        if isinstance(part, cst.Index):
            found.append(expressions.argument(context, part.value))
        elif isinstance(part, cst.Slice):
            for bound in (part.lower, part.upper, part.step):
                if bound is not None and type(bound) is not cst.Integer:
                    expressions.evaluate(context, bound)
            found.append(None)
    return found


def _key(indices: list[Index]) -> Value | None:
    if len(indices) != 1:
        return Opaque()
    return indices[0].value if indices[0] else None


def load(context: Context, node: cst.Subscript) -> Value:
    holder = expressions.argument(context, node.value)
    return _load(context, node, holder, _indices(context, node))


def _load(context: Context, node: cst.Subscript, given: Argument, indices: list[Index]) -> Value:
    holder, key = joins.narrow(given.value), _key(indices)
    if type(holder) is Tensor:
        host_uses.read(context, [Part(holder, holder.device, given.site)], context.site(node))
        _check_read(context, node, Part(holder, holder.device, given.site), indices)
        return Tensor(holder.device, _dims_after(holder.ndim, indices), graphs.derive(context, [holder]))
    if type(holder) is Opaque:
        return _of_opaque(holder, key, indices)
    if isinstance(holder, Collection | Mapping):
        return containers.load(context, holder, key)
    if type(holder) is Either:
        sides = (_load(context, node, given._replace(value=side), indices) for side in (holder.then, holder.otherwise))
        return joins.join(holder.condition, *sides)
    if type(holder) is Shape:
        return Shape(None) if key is None else Opaque()
    if type(holder) is Checkpoint:
        return checkpoints.part(holder, key)
    if type(holder) is Instance:
        return _of_instance(context, holder, key)
    if type(holder) is External and holder.name == "os.environ":
        return process.read_environment(key, context.site(node))
    return holder if type(holder) is Array and None in indices else Opaque()


def _of_opaque(holder: Opaque, key: Value | None, indices: list[Index]) -> Value:
    if holder.known_tensor():
        holder.batched = True
        return Tensor(joins.device_of(holder), _dims_after(None, indices), holder.graph)
    if type(key) is not Const:
        graph = holder.graph if len(indices) > 1 else graphs.field_of(holder, "")
        part = Opaque("", joins.device_of(holder), graph, (holder,) if len(indices) > 1 else ())
        holder.array_like |= len(indices) > 1
        holder.batched = True
        part.batched = _dims_after(None, indices) is not None
        return part
    # The same item keeps its identity, so that two tests of `config["cuda"]` agree.
    known = holder.cells.get((key.value,))
    if known is None:
        known = holder.cells[key.value,] = containers.part_of(holder, key.value if isinstance(key.value, str) else "")
    return known


def _of_instance(context: Context, holder: Instance, key: Value | None) -> Value:
    modules.force(context, holder)
    if holder.species is Species.BATCH:
        return holder.cells.get(getattr(key, "value", None)) or modules.batch_field(holder, "")
    children = holder.cells.get(Slot.CHILDREN)
    if (key is None and holder.is_module) or holder.species is Species.HOST_READER:
        return holder
    return containers.load(context, children, key) if isinstance(children, Collection | Mapping) else Opaque()


def _dims_after(ndim: int | None, indices: list[Index]) -> int | None:
    values = [joins.narrow(index.value) if index else None for index in indices]
    numbers = sum(type(value) is Const and type(value.value) is int for value in values)
    added = sum(joins.is_none(value) for value in values)
    plain = all(value is None or type(value) is Const for value in values)
    if plain and ndim is not None and ndim != SOME_DIMS:
        return max(ndim - numbers + added, 0)
    keeps_one = any(value is None or isinstance(value, Collection) or meetings.dims_of(value) for value in values)
    if keeps_one or added or (ndim is not None and ndim > len(values)):
        return SOME_DIMS
    return None


def _check_read(context: Context, node: cst.Subscript, holder: Part, indices: list[Index]) -> None:
    """A GPU tensor takes indices from the CPU, but not the reverse, unless the index is 0-dim."""
    for index in filter(None, indices):
        value = joins.narrow(index.value)
        harmless_moves.note_legal_mix(value, holder.device)
        if not isinstance(value, Tensor | Opaque) or may_be_host(joins.device_of(value)):
            continue
        if type(value) is Tensor and not value.ndim:
            continue
        first = len(context.events)
        meetings.meet(
            context, context.site(node), [holder, Part(value, joins.device_of(value), index.site, certain=False)]
        )
        for event in context.events[first:]:
            if isinstance(event, Meeting) and type(value) is Opaque:
                event.must_be_batched = value


def store(context: Context, node: cst.Subscript, stored: Argument) -> None:
    given = expressions.argument(context, node.value)
    indices = _indices(context, node)
    key, value = _key(indices), stored.value
    for holder in joins.options(joins.narrow(given.value)):
        if isinstance(holder, Collection | Mapping | Tensor | Opaque) and (index := next(filter(None, indices), None)):
            kept = retention.keep(context, given._replace(value=holder), stored, context.site(node), index)
            value = kept if isinstance(holder, Collection | Mapping) else value
        if isinstance(holder, Collection | Mapping):
            containers.store(context, holder, key, value)
        elif type(holder) is Tensor:
            _check_write(context, node, Part(holder, holder.device, given.site, written=True), indices, stored)
            host_results.note_fill(context, holder, stored)
            graphs.escaped(getattr(value, "graph", None))
        elif type(holder) is External and holder.name == "os.environ":
            process.write_environment(context, key, value, context.site(node))
        elif type(holder) is Instance and holder.is_module:
            modules.adopt(context, holder, value)
        elif type(holder) is Checkpoint:
            holder.content = None
            escapes.escape(context, value)
        elif isinstance(holder, Opaque | Instance):
            _store_unknown(context, holder, key, value)
        else:
            escapes.escape(context, holder)
            escapes.escape(context, value)


def _store_unknown(context: Context, holder: Opaque | Instance, key: Value | None, value: Value) -> None:
    escapes.escape(context, value)
    if type(key) is not Const:
        if isinstance(holder, Instance) or not holder.known_tensor():
            modules.forget_place(context, holder)
            for name in [name for name in holder.cells if isinstance(name, tuple)]:
                context.state.write(holder.cells, name, Opaque())
    elif isinstance(holder, Instance):
        context.state.write(holder.cells, key.value, value)
        modules.forget_place(context, holder)
    elif not holder.known_tensor():
        _of_opaque(holder, key, [])
        context.state.write(holder.cells, (key.value,), value)


def _check_write(context: Context, node: cst.Subscript, holder: Part, indices: list[Index], stored: Argument) -> None:
    """Slices copy across devices. With an index tensor, a value of several elements must be on the target's device."""
    by_tensor = any(index and type(found := joins.narrow(index.value)) is Tensor and found.ndim for index in indices)
    value = joins.narrow(stored.value)
    if by_tensor and type(value) is Tensor and value.ndim and not value.one_element:
        meetings.meet(context, context.site(node), [holder, Part(value, value.device, stored.site)])
