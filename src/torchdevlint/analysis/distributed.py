"""`torch.distributed`: ranks, back ends and collectives."""

from __future__ import annotations

from torchdevlint.analysis import escapes, joins, meetings
from torchdevlint.analysis.context import Context, handles
from torchdevlint.domain.devices import Kind
from torchdevlint.domain.events import HostCollective, Operand
from torchdevlint.domain.values import NONE, Call, Const, GlobalRank, Opaque, Tensor, Value
from torchdevlint.semantics import cuda
from torchdevlint.source import syntax


@handles("torch.distributed.get_rank")
def _get_rank(context: Context, call: Call) -> Value:
    return Opaque("rank") if call.arguments else GlobalRank(call.site)


@handles("torch.distributed.init_process_group")
def _init_process_group(context: Context, call: Call) -> Value:
    given = call.get(0, "backend")
    if given is None:
        context.survey.backends.append((call.site, None))
        return NONE
    value = joins.resolve(given.value, context.state.facts)
    # An option is looked up at the end, once every `add_argument` has been seen.
    backend = value if type(value) is Const else syntax.last_name(given.site.node) if type(value) is Opaque else None
    context.survey.backends.append((given.site, backend))
    return NONE


@handles(*cuda.COLLECTIVES)
def _collective(context: Context, call: Call) -> Value:
    takes_group = "group" in call.keywords or call.more_keywords
    for given in call.arguments[:2]:
        for part in meetings.parts_of(given):
            on_host = type(part.value) is Tensor and part.device.kind is Kind.HOST
            if on_host and not takes_group and meetings.is_reachable(context, ()):
                operand = Operand(part.site, part.value, part.device, part.is_expression)
                context.emit(HostCollective(call.site, operand, call.name.rpartition(".")[2]))
            escapes.used_on_host(part.value)
    return Opaque()
