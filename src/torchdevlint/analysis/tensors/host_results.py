"""CPU tensors that a function fills from its inputs and hands back. Slices copy across devices, so that runs."""

from torchdevlint.analysis.core import joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.tensors import device_expressions, mixing
from torchdevlint.domain.devices import Cause, Kind
from torchdevlint.domain.events import HostResult
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import Argument, Opaque


def note_fill(context: Context, holder: Tensor, stored: Argument) -> None:
    origin, value = holder.device.origin, joins.narrow(stored.value)
    source = joins.device_of(value)
    if not origin or origin.cause is not Cause.FACTORY or origin in context.filled or source.kind is not Kind.FOLLOWS:
        return
    if origin.point and origin.site.activation is context.frame.activation and mixing.is_reachable(context, ()):
        like = device_expressions.tensors_on(source, origin.point.variables, context.frame.parameters)
        presumed = [value] if type(value) is Opaque else []
        if context.frame.activation.in_layer or not all(
            mixing.may_be_plain(origin.point.variables[name]) for name in like
        ):
            context.filled[origin] = HostResult(origin.site, origin, stored.site, source, like, presumed)


def note_return(context: Context, returned: Argument) -> None:
    for part in mixing.parts_of(returned):
        for origin in joins.host_allocations(part.device):
            if (event := context.filled.get(origin)) and event.returned is None:
                event.returned = returned.site
                context.emit(event)
