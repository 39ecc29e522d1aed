"""`torch.utils.checkpoint`, which calls what it is given."""

from torchdevlint.analysis.core import escapes
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import FUNCTIONS
from torchdevlint.domain.values import Call, Instance, Opaque, Value
from torchdevlint.semantics import layers


@FUNCTIONS.models("torch.utils.checkpoint.checkpoint")
def _checkpoint(context: Context, call: Call) -> Value:
    inner = call.with_positional(call.positional[1:])
    inner.keywords = {name: given for name, given in call.keywords.items() if name not in layers.CHECKPOINT_OPTIONS}
    return context.invoke(call.value(0) or Opaque(), inner)


@FUNCTIONS.models("torch.utils.checkpoint.checkpoint_sequential")
def _checkpoint_sequential(context: Context, call: Call) -> Value:
    sequence, given = call.value(0, "functions"), call.get(2, "input")
    if type(sequence) is Instance and given:
        return context.invoke(sequence, Call(call.site, [given]))
    return escapes.unknown_result(context, call)
