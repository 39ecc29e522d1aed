from torchdevlint import ir
from torchdevlint.domain import signs
from torchdevlint.domain.events import LateVisibility
from torchdevlint.findings import wording
from torchdevlint.rules.registry import ERROR, Report, Reports, rule


@rule("TDL307", ERROR)
def visible_devices_too_late(event: LateVisibility) -> Reports:
    """`CUDA_VISIBLE_DEVICES` is set after CUDA has started.

    The variable is read once, by `torch.cuda.is_available()` or the first use of a GPU, here or in an imported
    module. Setting it after `import torch` is fine, and so is setting it for a child process, or to `"0"` in a
    file that works on GPU 0 alone by `set_device(0)`.
    """
    if not event.site.is_checked or signs.starts_processes(event.site.activation.usage):
        return
    usage = event.site.file.usage
    chosen = (each.node.positional[:1] for each in usage.calls if ir.name_of(each.node) == "set_device")
    is_on_first = {ir.is_const(each, 0) for given in chosen for each in given} == {True}
    if is_on_first and ir.is_const(ir.assigned_to(event.site.node), "0") and not signs.wraps_models(usage):
        return
    message = wording.VISIBLE_TOO_LATE.format(started=event.started.where)
    yield Report(event.site, message, [(event.started, "CUDA starts"), (event.site, "too late")])
