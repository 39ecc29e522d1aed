"""Files that are written with `pickle` or joblib, which record each tensor's device."""

from __future__ import annotations

from torchdevlint.analysis.core import contents, joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import FUNCTIONS
from torchdevlint.analysis.tensors import mixing
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Device, leaves, may_be_placed
from torchdevlint.domain.events import GpuPickled
from torchdevlint.domain.tensors import StateDict, Tensor
from torchdevlint.domain.values import NONE, Call, Collection, Mapping, Opaque, Value


@FUNCTIONS.models("pickle.dump", "joblib.dump", "dill.dump", "cloudpickle.dump")
def _dump(context: Context, call: Call) -> Value:
    given = call.get(0, "obj", "value")
    device = _placed_in(given.value, 3) if given else None
    if given and device and mixing.is_reachable(context, ()):
        context.emit(GpuPickled(call.site, given.site, device))
    return NONE


def _placed_in(value: Value, depth: int) -> Device | None:
    value = joins.narrow(value)
    if isinstance(value, Collection | Mapping):
        inner = (_placed_in(member, depth - 1) for member in contents.members(value) if depth)
        return next(filter(None, inner), None)
    if isinstance(value, Tensor | StateDict) or (type(value) is Opaque and value.known_tensor()):
        device = value.device
    else:
        device = places.place_of(value) if joins.is_module(value) else UNKNOWN_DEVICE
    return next((leaf for leaf in leaves(device) if may_be_placed(leaf)), None)
