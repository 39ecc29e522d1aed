from collections.abc import Iterator

from torchdevlint.domain.events import OwnGpuNamed
from torchdevlint.findings import Severity
from torchdevlint.rules.registry import Report, rule


@rule("TDL409", Severity.WARNING, OwnGpuNamed)
def current_device_not_set(event: OwnGpuNamed) -> Iterator[Report]:
    """An NCCL worker names its own GPU but never makes it the current device.

    Whatever names no index then goes to GPU 0 in every process: bare `.cuda()`, pinned memory, and collectives of
    Python objects. That wastes memory on the first card and can hang the job. Nothing is reported when the file has
    no such use, or when it or a module that it uses sets the current device or `CUDA_VISIBLE_DEVICES`.
    """
    if event.backend:
        message = (
            "this worker names its GPU but never makes it current, so anything without an index lands on GPU 0; "
            "call `torch.cuda.set_device`"
        )
        yield Report(event.site, message, [(event.backend, "the back end is NCCL")], cause=event.backend)
