from torchdevlint.domain.events import CudaUse, WholeFile
from torchdevlint.domain.facts import FileFacts
from torchdevlint.rules import _portability
from torchdevlint.rules._cuda import device_in_scope, use_device_in_scope
from torchdevlint.rules.registry import WARNING, Report, Reports, rule


@rule("TDL901", WARNING)
def hard_coded_cuda(event: WholeFile, facts: FileFacts) -> Reports:
    """CUDA is named without a guard.

    This lists the places that `--port` rewrites or names as obstacles, unless the code has asked for a GPU before it
    gets there: placements, CUDA's tensor types, `autocast`, `GradScaler`, CUDA-only calls, NCCL and compiled kernels.

    The fix uses the device that is in scope. It is unsafe because that device may not be the GPU meant here. `--port`
    rewrites them all.
    """
    from torchdevlint.porting import unguarded_places

    uses = [use for use in facts.all(CudaUse) if use.spelled.is_checked]
    for place in unguarded_places(event.site):
        # The analysis may know the place by the call around it, as in `torch.device("cuda")`.
        seen = [use for use in uses if use.spelled.node in place.nodes]
        use = next((use for use in seen if _portability.is_unguarded(use, facts)), None)
        if use is None and not facts.is_called_unguarded(place.function):
            continue
        site, device = (use.spelled, device_in_scope(use) if use.is_placement else None) if use else (place.site, None)
        message = f"{site.quoted} {place.problem}; {f'use `{device}`' if device else place.advice}"
        yield Report(site, message, (), use_device_in_scope(use) if use else None, site, 2)
