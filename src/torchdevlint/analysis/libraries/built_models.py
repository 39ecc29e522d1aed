"""Models that an unknown factory has built. They start on the CPU, and stay there until some code moves them."""

from torchdevlint import ir
from torchdevlint.analysis.core import joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import ProjectModule
from torchdevlint.domain.devices import Cause, Origin, may_be_placed, presumed_origin
from torchdevlint.domain.sites import Site
from torchdevlint.domain.tensors import DeviceValue, Tensor
from torchdevlint.domain.values import NONE, Call, Const, Instance, Opaque, Slot, Value
from torchdevlint.semantics import conventions, libraries


def is_given_namespace(call: Call) -> bool:
    """A function that gets a Python module most likely looks a class up in it."""
    return any(type(value) is ProjectModule for value, _ in call.arguments)


def note_built(context: Context, made: Opaque, call: Call) -> None:
    """An unknown factory gave this. If it turns out to be a model, it is on the CPU, unless the factory knew better."""
    is_told = any(type(value) is not Const and _is_about_devices(value, site) for value, site in call.arguments)
    is_told |= not libraries.PLACING_KEYWORDS.isdisjoint(call.keywords)
    may_be_told = call.more_keywords and call.name == "from_pretrained"
    if not (is_told or may_be_told or context.default_device or context.frame.activation.under_forward):
        made.cells[Slot.BUILT] = Const(presumed_origin(call.site, Cause.LAYER))


def _is_about_devices(value: Value, site: Site) -> bool:
    is_own = type(site.node) is ir.Name or (ir.dotted(site.node) or "").rpartition(".")[0] == "self"
    is_model = isinstance(value, Opaque | Instance) and is_own and conventions.names_model(site.name.rpartition("_")[2])
    if is_model or conventions.names_device(site.name) or conventions.gpu_polarity(site.name):
        return True
    return any(
        isinstance(each, DeviceValue | Tensor) or may_be_placed(joins.device_of(each)) for each in joins.options(value)
    )


def may_place(call: Call) -> bool:
    """Whether this method of an unknown model may move it."""
    is_told = any(type(value) is DeviceValue or conventions.names_device(site.name) for value, site in call.arguments)
    return is_told or conventions.names_placing_method(call.name)


def built_origin(model: Value) -> Origin | None:
    built = model.cells.get(Slot.BUILT) if type(model) is Opaque and Slot.PLACE not in model.cells else None
    return built.value if type(built) is Const and not built.value.excused else None


def note_used_as_model(model: Opaque) -> None:
    model.cells.setdefault(Slot.USED_AS_MODEL, NONE)
    if origin := built_origin(model):
        origin.is_backed = True
