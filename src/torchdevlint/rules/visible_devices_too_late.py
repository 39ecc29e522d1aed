from collections.abc import Iterator

from torchdevlint.domain import signs
from torchdevlint.domain.events import LateVisibility
from torchdevlint.domain.facts import FileFacts
from torchdevlint.findings import Severity, wording
from torchdevlint.rules.registry import Report, rule


@rule("TDL307", Severity.ERROR, LateVisibility)
def visible_devices_too_late(event: LateVisibility, facts: FileFacts) -> Iterator[Report]:
    """`CUDA_VISIBLE_DEVICES` is set after CUDA has started.

    The variable is read once, by `torch.cuda.is_available()` or the first use of a GPU, here or in an imported
    module. Setting it after `import torch` is fine, and so is setting it for a child process.
    """
    if not event.site.is_checked or signs.starts_processes(event.site.activation.usage):
        return
    message = wording.VISIBLE_TOO_LATE.format(started=event.started.where)
    yield Report(event.site, message, [(event.started, "CUDA starts"), (event.site, "too late")])
