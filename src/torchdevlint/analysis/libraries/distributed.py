"""`torch.distributed`: ranks, back ends and collectives."""

from torchdevlint import ir
from torchdevlint.analysis.core import escapes, joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import FUNCTIONS
from torchdevlint.analysis.tensors import mixing
from torchdevlint.domain.devices import Kind, alternatives
from torchdevlint.domain.events import HostCollective
from torchdevlint.domain.tensors import GlobalRank, Tensor
from torchdevlint.domain.values import NONE, Call, Const, External, Opaque, Value
from torchdevlint.semantics import cuda


@FUNCTIONS.models("torch.distributed.get_rank")
def _get_rank(context: Context, call: Call) -> Value:
    return Opaque("rank") if call.arguments else GlobalRank(call.site)


@FUNCTIONS.models("torch.distributed.init_process_group")
def _init_process_group(context: Context, call: Call) -> Value:
    given = call.get(0, "backend")
    if given is None:
        context.facts.backends.append((call.site, None))
        return NONE
    value = joins.resolve(given.value, context.state.facts)
    if type(value) is External and value.name.endswith(".Backend.NCCL"):
        value = Const("nccl")
    # An option is looked up at the end, once every `add_argument` has been seen.
    backend = value if type(value) is Const else ir.name_of(given.site.node) if type(value) is Opaque else None
    context.facts.backends.append((given.site, backend))
    return NONE


@FUNCTIONS.models(*cuda.COLLECTIVES)
def _collective(context: Context, call: Call) -> Value:
    takes_group = call.get(cuda.COLLECTIVES[call.name], "group") is not None or call.more_keywords
    parts = [part for given in call.arguments[:2] for part in mixing.parts_of(given, certain=False)]
    for part in parts:
        for leaf, conditions in alternatives(part.device) if type(part.value) is Tensor and not takes_group else ():
            if leaf.kind is Kind.HOST and mixing.is_reachable(context, conditions):
                operand = part._replace(device=leaf)
                context.emit(HostCollective(call.site, operand, call.name.rpartition(".")[2]))
    if "gather" in call.name and not context.facts.backends:  # no back end gathers across devices
        mixing.meet(context, call.site, parts)
    for part in parts:
        escapes.used_on_host(part.value)
    return Opaque()
