from torchdevlint.domain.events import Capture, TracedPlacement
from torchdevlint.domain.facts import FileFacts
from torchdevlint.findings import wording
from torchdevlint.rules._traces import follow_input
from torchdevlint.rules.registry import ERROR, Report, Reports, rule


@rule("TDL303", ERROR)
def device_frozen_by_trace(placement: TracedPlacement, facts: FileFacts) -> Reports:
    """Traced code copies a tensor's device, and the trace is saved or used on another device.

    `torch.jit.trace` and `torch.export` record `device=x.device` and `.to(x.device)` as the device of the example
    input. `torch.jit.script` keeps them as written.

    The fix uses `type_as` or `new_*`, which a trace follows. It is unsafe because it takes the default dtype
    to be `float32`.
    """
    trace, site = placement.trace, placement.site
    if not placement.from_tensor or trace.capture is Capture.SCRIPT or trace.leaves_device is None or trace.repaired:
        return
    name = site.quoted if site.is_checked else f"{site.quoted} ({site.where})"
    message = wording.FROZEN_BY_TRACE.format(
        name=name, capture=trace.capture.value, captured=trace.site.where, leaves=trace.leaves_device.where
    )
    steps = [(trace.site, "the code is captured"), (site, "the device is frozen"), (trace.leaves_device, "it leaves")]
    yield Report(site, message, steps, follow_input(placement, facts), site)
