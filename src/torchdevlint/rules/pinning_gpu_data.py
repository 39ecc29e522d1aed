from torchdevlint.domain.events import PinnedGpuData
from torchdevlint.findings import wording
from torchdevlint.rules.registry import ERROR, Report, Reports, rule


@rule("TDL408", ERROR)
def pinning_gpu_data(event: PinnedGpuData) -> Reports:
    """A loader with `pin_memory=True` gets data that is already on a GPU.

    Only CPU tensors can be pinned, so the first batch raises.
    """
    message = wording.PINNED_GPU_DATA.format(moved=event.moved.where)
    yield Report(event.site, message, [(event.moved, "the data goes to the GPU"), (event.flag, "and is then pinned")])
