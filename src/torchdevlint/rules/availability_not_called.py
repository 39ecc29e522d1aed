from torchdevlint.domain.events import UncalledProbe
from torchdevlint.fixes.codemods.changes import Append, remedy
from torchdevlint.fixes.proofs import probes
from torchdevlint.rules.registry import ERROR, Report, Reports, rule


@rule("TDL305", ERROR)
def availability_not_called(probe: UncalledProbe) -> Reports:
    """`torch.cuda.is_available` is tested without being called.

    A function is always true, so the GPU branch is taken on every machine.

    The fix calls it. It is safe when the true branch always leads to a tensor on CUDA, and so failed without a GPU.
    """
    if not probe.site.is_checked or (probe.site.declared.is_for_cuda_alone and "cuda" in probe.name):
        return
    fix = None
    if probe.spelled:
        fix = remedy("Call it", Append(probe.spelled, "()"), safe=probes.calling_is_safe(probe.spelled))
    yield Report(probe.site, f"`{probe.name}` is a function, so this test is always true; call it", remedy=fix)
