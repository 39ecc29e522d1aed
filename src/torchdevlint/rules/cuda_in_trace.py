from torchdevlint.domain.events import TracedPlacement
from torchdevlint.domain.facts import FileFacts
from torchdevlint.findings import wording
from torchdevlint.rules._traces import follow_input
from torchdevlint.rules.registry import ERROR, Report, Reports, rule


@rule("TDL302", ERROR)
def cuda_in_trace(placement: TracedPlacement, facts: FileFacts) -> Reports:
    """Traced, scripted or exported code names CUDA.

    The device is recorded, guard or no guard, so the result fails on a machine without a GPU. ONNX has no devices and
    is not reported.

    The fix follows the input with `type_as` or `new_*`. It keeps the dtype, and is safe when the tensor always
    goes on to meet that input.
    """
    if placement.from_tensor or placement.trace.repaired:
        return
    trace, site = placement.trace, placement.site
    name = site.quoted if site.is_checked else f"{site.quoted} ({site.where})"
    message = wording.CUDA_IN_TRACE.format(name=name, capture=trace.capture.value, captured=trace.site.where)
    steps = [(trace.site, "the code is captured"), (site, "CUDA is recorded")]
    yield Report(site, message, steps, follow_input(placement, facts), placement.named or site)
