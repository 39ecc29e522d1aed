"""`copy.copy` and `copy.deepcopy`."""

from copy import copy

from torchdevlint.analysis.core import contents, escapes, joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import FUNCTIONS
from torchdevlint.analysis.interpreter import classes
from torchdevlint.domain.tensors import Checkpoint, StateDict, Tensor
from torchdevlint.domain.values import NONE, Call, Collection, Either, Instance, Items, Mapping, Opaque, Slot, Value

_COPY_HOOKS = ("__deepcopy__", "__reduce__", "__reduce_ex__", "__getstate__", "__setstate__")


@FUNCTIONS.models("copy.copy", "copy.deepcopy")
def _copy(context: Context, call: Call) -> Value:
    value = joins.narrow(call.value(0) or NONE)
    if type(value) is Tensor or call.name == "copy.deepcopy":
        return _deep(context, value, {})
    if type(value) is Mapping:
        return Mapping(dict(value.cells), context.tick())
    escapes.escape(context, value)  # the copy shares its parts, and may move them
    return Opaque()


def _deep(context: Context, value: Value, made: dict[Value, Value]) -> Value:
    if value in made:
        return made[value]
    if type(value) is Tensor:
        return made.setdefault(value, Tensor(value.device, value.ndim, role=value.role))
    if isinstance(value, Either | Items):
        return contents.rebuilt(value, lambda held: _deep(context, held, made))
    if type(value) is Opaque:
        return Opaque(value.name) if made else Opaque()
    if isinstance(value, StateDict | Checkpoint):
        return copy(value)
    if not isinstance(value, Collection | Mapping | Instance):
        return value
    if type(value) is Instance and value.cls and any(map(classes.lineage(context, value.cls).method, _COPY_HOOKS)):
        return Opaque()
    twin = made[value] = copy(value)
    twin.created = context.tick()
    twin.cells = {key: _deep(context, held, made) for key, held in value.cells.items() if key is not Slot.OPTIMIZERS}
    return twin
