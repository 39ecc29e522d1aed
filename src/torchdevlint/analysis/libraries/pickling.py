"""Files that are written with `pickle` or joblib, which record each tensor's device."""

from torchdevlint.analysis.core import contents, joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import FUNCTIONS
from torchdevlint.analysis.tensors import mixing
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Device, first_placed
from torchdevlint.domain.events import GpuPickled
from torchdevlint.domain.tensors import StateDict, Tensor
from torchdevlint.domain.values import NONE, Call, Opaque, Value


@FUNCTIONS.models("pickle.dump", "joblib.dump", "dill.dump", "cloudpickle.dump")
def _dump(context: Context, call: Call) -> Value:
    given = call.get(0, "obj", "value")
    device = first_placed(map(_device, contents.nested(given.value))) if given else None
    if given and device and mixing.is_reachable(context, ()):
        context.emit(GpuPickled(call.site, given.site, device))
    return NONE


def _device(value: Value) -> Device:
    if isinstance(value, Tensor | StateDict) or (type(value) is Opaque and value.known_tensor()):
        return value.device
    return places.place_of(value) if joins.is_module(value) else UNKNOWN_DEVICE
