from collections.abc import Iterator

from torchdevlint.domain.events import CudaUse
from torchdevlint.domain.facts import FileFacts
from torchdevlint.findings import Severity
from torchdevlint.rules import _portability
from torchdevlint.rules._cuda import device_in_scope, use_device_in_scope
from torchdevlint.rules.registry import Report, rule


@rule("TDL901", Severity.WARNING, CudaUse)
def hard_coded_cuda(use: CudaUse, facts: FileFacts) -> Iterator[Report]:
    """CUDA is named without a guard.

    This lists every unguarded `.cuda()` or `"cuda"` placement, for porting a code base to MPS, XPU or the CPU.

    The fix uses the device that is in scope. It is unsafe because that device may not be the GPU meant here.
    """
    if not use.is_placement or not _portability.is_unguarded(use, facts):
        return
    advice = f"use `{device}`" if (device := device_in_scope(use)) else "choose the device in one place"
    message = f"{use.spelled.quoted} works only with CUDA; {advice}"
    yield Report(use.spelled, message, (), use_device_in_scope(use), use.spelled, 2)
