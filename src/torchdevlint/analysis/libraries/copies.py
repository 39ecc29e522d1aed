"""`copy.copy` and `copy.deepcopy`."""

from __future__ import annotations

from torchdevlint.analysis.core import escapes, joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import FunctionTable
from torchdevlint.domain.devices import UNKNOWN_DEVICE
from torchdevlint.domain.tensors import DeviceValue, Tensor
from torchdevlint.domain.values import NONE, Call, Instance, ObjectKind, Opaque, Slot, Value

FUNCTIONS = FunctionTable()


@FUNCTIONS.models("copy.copy", "copy.deepcopy")
def _copy(context: Context, call: Call) -> Value:
    value = joins.narrow(call.value(0) or NONE)
    if type(value) is Tensor:
        return Tensor(value.device, value.ndim)
    if type(value) is Instance and value.is_module:
        # Its parts would be shared with the original, so the copy keeps only its place.
        twin = Instance(ObjectKind.MODULE, call.site, created=context.tick())
        twin.cells[Slot.PLACE] = DeviceValue(UNKNOWN_DEVICE if value.cls else places.place_of(value))
        twin.weighted, twin.library = value.weighted, value.library
        return twin
    escapes.escape(context, value)
    return Opaque()
