from torchdevlint.domain import signs
from torchdevlint.domain.events import LateVisibility
from torchdevlint.findings import wording
from torchdevlint.rules.registry import ERROR, Report, Reports, rule


@rule("TDL307", ERROR)
def visible_devices_too_late(event: LateVisibility) -> Reports:
    """`CUDA_VISIBLE_DEVICES` is set after CUDA has started.

    The variable is read once, by `torch.cuda.is_available()` or the first use of a GPU, here or in an imported
    module. Setting it after `import torch` is fine, and so is setting it for a child process.
    """
    if not event.site.is_checked or signs.starts_processes(event.site.activation.usage):
        return
    message = wording.VISIBLE_TOO_LATE.format(started=event.started.where)
    yield Report(event.site, message, [(event.started, "CUDA starts"), (event.site, "too late")])
