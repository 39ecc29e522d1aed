from torchdevlint.domain import signs
from torchdevlint.domain.events import OwnGpuNamed
from torchdevlint.domain.facts import FileFacts
from torchdevlint.rules import _nccl
from torchdevlint.rules.registry import WARNING, Report, Reports, rule
from torchdevlint.semantics import cuda


@rule("TDL409", WARNING)
def current_device_not_set(event: OwnGpuNamed, facts: FileFacts) -> Reports:
    """An NCCL worker names its own GPU but never makes it the current device.

    Whatever names no index then goes to GPU 0 in every process: bare `.cuda()`, pinned memory, and collectives of
    Python objects. That wastes memory on the first card and can hang the job. Nothing is reported when the file has
    no such use, or when it or a module that it uses sets the current device or `CUDA_VISIBLE_DEVICES`.
    """
    backend = _nccl.backend(facts)
    if backend is None or not event.site.is_checked or "device_id" in facts.usage.keywords:
        return
    usages = (module.usage for module in facts.modules)
    is_set = any(signs.sets_current_device(usage) or cuda.VISIBLE_DEVICES in usage.strings for usage in usages)
    if not is_set and signs.uses_current_device(facts.usage):
        message = (
            "this worker names its GPU but never makes it current, so anything without an index lands on GPU 0; "
            "call `torch.cuda.set_device`"
        )
        yield Report(event.site, message, [(backend, "the back end is NCCL")], cause=backend)
