from collections.abc import Iterator

from torchdevlint.domain.events import LateVisibility
from torchdevlint.findings import Severity
from torchdevlint.rules.registry import Report, rule


@rule("TDL307", Severity.ERROR, LateVisibility)
def visible_devices_too_late(event: LateVisibility) -> Iterator[Report]:
    """`CUDA_VISIBLE_DEVICES` is set after CUDA has started.

    The variable is read once, by `torch.cuda.is_available()` or the first use of a GPU, here or in an imported
    module. Setting it after `import torch` is fine, and so is setting it for a child process.
    """
    message = f"`CUDA_VISIBLE_DEVICES` has no effect once CUDA has started ({event.started.where}); set it before that"
    yield Report(event.site, message, [(event.started, "CUDA starts"), (event.site, "too late")])
