"""The device of new tensors, where the process has been told one."""

from torchdevlint.analysis.core import joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import FUNCTIONS
from torchdevlint.analysis.tensors import mixing, placement
from torchdevlint.domain import devices
from torchdevlint.domain.devices import DECLARED_DEFAULT, UNKNOWN_DEVICE, Cause, Device, Kind, Origin, Why
from torchdevlint.domain.events import HostGenerator
from torchdevlint.domain.sites import Role, Site
from torchdevlint.domain.tensors import DeviceValue
from torchdevlint.domain.values import NONE, Argument, Call, Const, External, Instance, Slot, Value
from torchdevlint.semantics import cuda

_SET_TO_GPU = "default GPU"


@FUNCTIONS.models(*(f"torch.{name}" for name in cuda.DEFAULT_DEVICE_SETTERS))
def _set_default(context: Context, call: Call) -> Value:
    given = call.get(0, "device", "t")
    on_gpu = [_is_gpu(context, given._replace(value=each)) for each in joins.options(given.value)] if given else [None]
    usage = context.facts.usage
    setters = [each for each in usage.calls if usage.resolve(each.path).endswith(cuda.DEFAULT_DEVICE_SETTERS)]
    if on_gpu == [False] and len(setters) == 1 and context.frame.function is None:
        context.mode = context.mode._replace(default_device=None)
        return NONE
    context.state.write(context.process, Slot.PLACE, DeviceValue(devices.unknown(Why.DEFAULT_DEVICE)))
    context.state.write(context.process, _SET_TO_GPU, Const(True, call.site) if any(on_gpu) else NONE)
    return NONE


def _is_gpu(context: Context, given: Argument) -> bool | None:
    """Whether a device or a legacy tensor type names CUDA; None where that is not known."""
    value = given.value
    name = value.name if type(value) is External else value.value if type(value) is Const else None
    if isinstance(name, str) and name.endswith("Tensor"):
        return "cuda" in name
    device = placement.to_device(context, given) if isinstance(value, Const | DeviceValue) else None
    if device and any(leaf.family == "cuda" for leaf in devices.leaves(device)):
        return True
    return False if device and device.kind is Kind.HOST else None


def for_new_tensor(context: Context, site: Site) -> Device:
    """A top level may run before the main script has set the declared default, and another script without it."""
    is_script = context.frame.activation.entry.role is Role.SCRIPT or "__name__" in context.facts.usage.variables
    if context.default_device is not DECLARED_DEFAULT or is_script:
        return context.default_device or UNKNOWN_DEVICE
    family, index = cuda.parse_device(site.declared.default_device) or ("", None)
    return Device(Kind.CHOICE, Origin(site, Cause.DEFAULT), family=family, ordinal=index)


def check_generator(context: Context, call: Call, given: Argument | None) -> None:
    """A draw goes to the default device. Without a generator of its own, a sampler makes one on the CPU."""
    set_at = joins.marked_at(context.process.get(_SET_TO_GPU))
    if set_at is None or call.more_keywords or not mixing.is_reachable(context, ()):
        return
    generator = joins.narrow(given.value) if given else None
    if generator is None or (type(generator) is Instance and places.place_of(generator).kind is Kind.HOST):
        context.emit(HostGenerator(call.site, set_at, lacks_one=given is None))
