"""Whether a model is where its `DataParallel` or `DistributedDataParallel` wrapper needs it."""

from torchdevlint import ir
from torchdevlint.analysis.core import contents, joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.interpreter import classes
from torchdevlint.analysis.libraries import built_models, module_trees
from torchdevlint.analysis.tensors import mixing
from torchdevlint.domain.devices import Cause, Kind, Origin, alternatives, presumed_origin
from torchdevlint.domain.events import HostModelWrapped, MisplacedReplicas
from torchdevlint.domain.values import Argument, Call, Const, Instance, Slot, Value

_FIRST_GPU = ("first of device_ids",)


def _built_on_host(context: Context, model: Value) -> dict[Value, Origin]:
    """The models that it may be, with where each was built, if it has weights and nothing has moved any of them."""
    return {option: origin for option in joins.options(model) if (origin := _origin(context, option))}


def _origin(context: Context, model: Value) -> Origin | None:
    if type(model) is not Instance or not model.is_module:
        return built_models.built_origin(model)
    classes.force(context, model)
    place = places.place_of(model)
    if place.kind is not Kind.HOST or place.origin is None or module_trees.has_moved_part(model):
        return None
    if place.origin.cause is Cause.EXPLICIT and place.origin.site.activation is not context.frame.activation:
        return None  # a helper's path for machines without a GPU
    if any(part.weighted for part in contents.submodules(model)):
        return place.origin
    is_likely = model.cls is not None and context.hooks.builds_layers_on_host(context, model.cls)
    return presumed_origin(model.site, Cause.LAYER) if is_likely else None


def check_distributed(context: Context, call: Call, given: Argument, ids: Argument) -> None:
    origin = next(iter(_built_on_host(context, joins.narrow(given.value)).values()), None)
    if origin and mixing.is_reachable(context, ()):
        written = ids.site.node
        elements = written.elements if type(written) is ir.Collection and written.kind == "list" else ()
        only = ids.site.at(elements[0]) if len(elements) == 1 and type(elements[0]) is not ir.Spread else None
        context.emit(HostModelWrapped(call.site, given.site, origin.site, only, origin.is_presumed))


def note_wrapped(context: Context, wrapper: Instance, ids: Argument | None) -> None:
    """Called before the constructor of DataParallel, which moves the model only if there is one GPU."""
    first = next(iter(contents.listed(ids.value)), None) if ids else None
    first_gpu = 0 if ids is None or joins.is_none(ids.value) else getattr(first, "value", None)
    wrapper.cells[_FIRST_GPU] = Const((first_gpu, _built_on_host(context, wrapper.cells["module"])))


def check_call(context: Context, wrapper: Instance, call: Call) -> None:
    record = contents.noted(wrapper, _FIRST_GPU)
    if not record or not mixing.is_reachable(context, ()):
        return
    first_gpu, models = record
    built = next((origin for model, origin in models.items() if _is_unmoved(model) and not origin.excused), None)
    if built and _is_unmoved(wrapper):
        context.emit(MisplacedReplicas(call.site, wrapper.site, built.site, first_gpu or 0, None, built.is_presumed))
    for leaf, conditions in alternatives(places.place_of(wrapper)):
        is_elsewhere = type(leaf.ordinal) is int and type(first_gpu) is int and leaf.ordinal != first_gpu
        if is_elsewhere and leaf.origin and isinstance(leaf.ordinal, int) and mixing.is_reachable(context, conditions):
            context.emit(MisplacedReplicas(call.site, wrapper.site, leaf.origin.site, first_gpu, leaf.ordinal))


def _is_unmoved(module: Value) -> bool:
    if type(module) is not Instance:
        return built_models.built_origin(module) is not None
    return contents.noted(module, Slot.UNMOVED) is not None
