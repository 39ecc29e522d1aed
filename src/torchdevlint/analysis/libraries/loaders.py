"""Data loaders and worker processes: where batches live, and CUDA in a fork."""

from torchdevlint import ir
from torchdevlint.analysis.core import contents, escapes, joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Bound
from torchdevlint.analysis.core.models import FUNCTIONS, KINDS, Indices
from torchdevlint.analysis.interpreter import classes, containers, objects
from torchdevlint.analysis.libraries import library_objects, previews, self_placing
from torchdevlint.analysis.tensors import default_devices, gpu_state, unmoved
from torchdevlint.domain import devices, signs, values
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Cause, Device, Kind, Origin, Why
from torchdevlint.domain.events import ForkedCuda, PinnedGpuData
from torchdevlint.domain.sites import Site
from torchdevlint.domain.tensors import SOME_DIMS, DeviceValue, Tensor
from torchdevlint.domain.values import NONE, Argument, Call, Const, Instance, ObjectKind, Opaque, Slot, Value
from torchdevlint.semantics import libraries

_DATA = "torch.utils.data"
_GRAPH_BATCHES = "graphs"
_CUSTOM_BATCHES = "custom"


def dataset(context: Context, call: Call, device: Device) -> Instance:
    samples = _GRAPH_BATCHES if call.name.startswith(tuple(libraries.WHOLE_BATCH_LIBRARIES)) else ""
    cells: values.Cells = {Slot.DATA: DeviceValue(device)}
    return Instance(ObjectKind.DATASET, call.site, samples, created=context.tick(), cells=cells)


@FUNCTIONS.models(f"{_DATA}.TensorDataset")
def _tensor_dataset(context: Context, call: Call) -> Value:
    held_on = [joins.device_of(joins.narrow(value)) for value, _ in call.arguments]
    if any(each.stored for each in call.site.file.attributes("tensors")):
        held_on = [UNKNOWN_DEVICE]
    on_host = bool(held_on) and all(device.kind is Kind.HOST for device in held_on)
    placed = [device for device in held_on if devices.may_be_placed(device)]
    made = dataset(context, call, held_on[0] if on_host or len(placed) == len(held_on) > 0 else UNKNOWN_DEVICE)
    if placed:
        made.cells[Slot.GPU_DATA] = DeviceValue(placed[0])
        made.cells[Slot.FIELDS] = values.Collection(tuple(Tensor(each, SOME_DIMS) for each in held_on), True, "tuple")
    return made


@FUNCTIONS.models(f"{_DATA}.Subset")
def _subset(context: Context, call: Call) -> Value:
    return call.value(0, "dataset") or Opaque()


@FUNCTIONS.models(f"{_DATA}.random_split")
def _random_split(context: Context, call: Call) -> Value:
    default_devices.check_generator(context, call, call.get(2, "generator"))
    return values.Collection((call.value(0, "dataset") or Opaque(),), False, "tuple")


@FUNCTIONS.models(f"{_DATA}.DataLoader")
def _data_loader(context: Context, call: Call) -> Value:
    source, collate = joins.narrow(call.value(0, "dataset") or NONE), call.value(6, "collate_fn")
    collate = None if joins.is_none(collate) else collate
    fetch = _fetcher(context, source)
    uses: list[Site] = []
    results = [_run_worker(context, function, call.site, uses) for function in (fetch, collate) if function]
    stored = source.cells.get(Slot.GPU_DATA) if type(source) is Instance else None
    placed = _placed_in(results[-1], 3) if results else None
    if type(stored) is DeviceValue and collate is None:
        placed = stored.device
        uses += [placed.origin.site] if placed.origin else []
    if placed and placed.origin and (pin := call.get(7, "pin_memory")) and call.constant(7, "pin_memory") is True:
        context.emit(PinnedGpuData(call.site, placed.origin.site, pin.site))
    if call.constant(2, "shuffle") is True:
        default_devices.check_generator(context, call, call.get(None, "generator"))
    workers = call.constant(5, "num_workers")
    forks = "multiprocessing_context" not in call.keywords or call.constant(None, "multiprocessing_context") == "fork"
    if uses and isinstance(workers, int) and workers > 0 and forks:
        context.emit(ForkedCuda(call.site, uses[0], "DataLoader workers"))
    is_collated = collate is None and not call.more_keywords and not joins.is_none(call.value(1, "batch_size"))
    on_host = not uses and is_collated and _gives_host_data(source, results)
    made = loader(context, call, on_host and not context.default_device, _CUSTOM_BATCHES if collate else "")
    if type(source) is Instance and is_collated and Slot.EXPOSED not in source.cells:
        made.cells[Slot.FIELDS] = source.cells.get(Slot.FIELDS, NONE)
    if not (on_host or uses or placed or context.default_device or self_placing.holds_placed(source)):
        places.born_on(_presumably_on_host(call.site, is_backed=not _may_hold_gpu(source)), made)
    return made


def _may_hold_gpu(source: Value) -> bool:
    if type(source) is Instance and source.cls:
        holds_gpu = any(_placed_in(value, 2) for value in source.cells.values())
        return holds_gpu or signs.deals_in_devices(source.cls.lineage.usage)
    if type(source) is Instance:
        return Slot.GPU_DATA in source.cells or Slot.EXPOSED in source.cells
    return _placed_in(source, 3) is not None


def _presumably_on_host(site: Site, *, is_backed: bool = True) -> Device:
    return UNKNOWN_DEVICE._replace(unmoved=devices.presumed_origin(site, Cause.LOADER, is_backed=is_backed))


def loader(context: Context, call: Call, on_host: bool, batches: str = _GRAPH_BATCHES) -> Instance:
    place = Device(Kind.HOST, Origin(call.site, Cause.LOADER)) if on_host else UNKNOWN_DEVICE
    return places.born_on(place, Instance(ObjectKind.LOADER, call.site, batches, created=context.tick()))


def _fetcher(context: Context, source: Value) -> Value | None:
    if type(source) is not Instance or source.cls is None:
        return None
    lineage = classes.lineage(context, source.cls)
    method = lineage.method("__getitem__") or lineage.method("__iter__")
    return Bound(method, source) if method else None


def _gives_host_data(source: Value, results: list[Value]) -> bool:
    if type(source) is Instance and source.cls:
        return bool(results) and not _may_hold_gpu(source)
    if type(source) is Instance:
        held = source.cells.get(Slot.DATA)
        return type(held) is DeviceValue and held.device.kind is Kind.HOST
    return type(source) is values.Collection and _is_host_data(source, 3)


def _members(value: Value) -> tuple[Value, ...]:
    return contents.members(value) if isinstance(value, values.Collection | values.Mapping) else ()


def _is_host_data(value: Value, depth: int) -> bool:
    if type(value) is Tensor:
        return value.device.kind is Kind.HOST
    return type(value) is Const or (
        depth > 0 and bool(members := _members(value)) and all(_is_host_data(member, depth - 1) for member in members)
    )


def _placed_in(value: Value, depth: int) -> Device | None:
    return devices.first_placed(map(joins.device_of, contents.nested(value, depth)))


def _run_worker(context: Context, function: Value, site: Site, uses: list[Site], given: Call | None = None) -> Value:
    if context.mode.is_preview or isinstance(function, Opaque):
        return Opaque()
    call = given or Call(site, [Argument(Opaque(), site)])
    with previews.preview(context, gpu_uses=uses):
        result = context.invoke(function, call)
        return values.Collection(_members(result), False) if _members(result) else result


@FUNCTIONS.models("multiprocessing.Process")
def _process(context: Context, call: Call) -> Value:
    target, arguments = call.value(None, "target"), call.get(None, "args")
    if target and gpu_state.started_at(context):
        items = containers.content(context, arguments.value).values if arguments else ()
        uses: list[Site] = []
        _run_worker(context, target, call.site, uses, Call(call.site, [Argument(item, call.site) for item in items]))
        if uses:
            context.emit(ForkedCuda(call.site, uses[0], "a child process"))
    escapes.escape_arguments(context, call)
    return Opaque()


def batch(context: Context, source: Instance) -> Value:
    """One batch. Its origin is the loop that takes it, so that each loop that forgets to move it is reported."""
    if type(fields := source.cells.get(Slot.FIELDS)) is values.Collection:
        return fields  # each is where the dataset keeps it
    place = places.place_of(source)
    site = context.site(context.frame.iterating) if context.frame.iterating else source.site
    if devices.may_be_host(place):
        place = Device(Kind.HOST, Origin(site, Cause.LOADER))
    if source.library == _GRAPH_BATCHES:
        return places.born_on(place, Instance(ObjectKind.BATCH, source.site, _GRAPH_BATCHES))
    made = Opaque(device=place, batched=True)
    return unmoved.start(context, made, site, is_backed=place.unmoved.is_backed) if place.unmoved else made


def presumed(site: Site) -> Instance:
    """An argument that is declared to be a loader. Most give batches on the CPU."""
    return places.born_on(_presumably_on_host(site), Instance(ObjectKind.LOADER, site))


def _method(context: Context, source: Instance, call: Call) -> Value:
    if call.name == "__iter__":
        return source
    is_next = call.name in ("next", "__next__")
    return batch(context, source) if is_next else library_objects.unknown_method(context, source, call)


def _store_in_loader(context: Context, loader: Instance, name: str, value: Value, site: Site) -> None:
    if name == "collate_fn":
        places.forget_place(context, loader)
        context.state.write(loader.cells, Slot.FIELDS, NONE)
    objects.store(context, loader, name, value, site)


KINDS[ObjectKind.LOADER] = library_objects.OBJECT.but(
    store=_store_in_loader,
    method=_method,
    iterate=lambda context, loader: values.Items((batch(context, loader),), False),
)


def _sample(context: Context, source: Instance, indices: Indices, node: ir.Subscript) -> Value:
    if indices == [None] or _may_hold_gpu(source):
        return Opaque()
    site = context.site(node)
    if source.library == _GRAPH_BATCHES and type(node.key) is ir.Const:  # another index may give a dataset
        return places.born_on(_presumably_on_host(site), Instance(ObjectKind.BATCH, site, _GRAPH_BATCHES))
    return unmoved.start(context, Opaque(), site, is_backed=True)


def _store_in_dataset(context: Context, source: Instance, name: str, value: Value, site: Site) -> None:
    """Its tensors may have been replaced by moved ones."""
    if _placed_in(value, 2) or (type(value) is Opaque and name == "tensors"):
        context.state.write(source.cells, Slot.DATA, DeviceValue(devices.unknown(Why.ESCAPED)))
        context.state.write(source.cells, Slot.EXPOSED, NONE)
    objects.store(context, source, name, value, site)


KINDS[ObjectKind.DATASET] = library_objects.OBJECT.but(item=_sample, store=_store_in_dataset)
