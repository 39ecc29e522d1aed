from torchdevlint.domain.events import HostCollective
from torchdevlint.domain.facts import FileFacts
from torchdevlint.findings import wording
from torchdevlint.rules import _nccl
from torchdevlint.rules._meetings import name_of
from torchdevlint.rules.registry import ERROR, Report, Reports, rule


@rule("TDL406", ERROR)
def collective_on_cpu(event: HostCollective, facts: FileFacts) -> Reports:
    """A CPU tensor goes into a collective under NCCL.

    NCCL handles only GPU tensors. The back end is known from `init_process_group` in the same file, also through the
    default of a command-line option.
    """
    origin, backend = event.operand.device.origin, _nccl.backend(facts)
    if origin is None or backend is None:
        return
    message = wording.COLLECTIVE_ON_CPU.format(
        name=name_of(event.operand), born=origin.site.where, collective=event.name, backend=backend.where
    )
    steps = [(backend, "the back end is NCCL"), (origin.site, "made on the CPU"), (event.site, "this raises")]
    yield Report(event.site, message, steps)
