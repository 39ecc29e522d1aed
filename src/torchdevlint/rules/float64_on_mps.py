from torchdevlint.domain.events import DoubleOnMps
from torchdevlint.domain.sites import blame
from torchdevlint.rules.registry import ERROR, Report, Reports, rule


@rule("TDL308", ERROR)
def float64_on_mps(event: DoubleOnMps) -> Reports:
    """A float64 tensor is made on, or moved to, a device that may be MPS.

    Apple's GPUs have no float64, which is NumPy's default. `.to(device).float()` fails too, since the move comes
    first. Nothing is reported unless `targets` or the code names MPS, where the dtype is not known, or under a test
    of the device's kind.
    """
    if event.site.declared.targets and "mps" not in event.site.declared.targets:
        return
    message = (
        f"{event.site.quoted} puts float64 ({event.made.where}) on a device that may be MPS ({event.chosen.where}), "
        "which has none; cast to float32 before the move"
    )
    steps = [(event.made, "this is float64"), (event.chosen, "the device may be MPS"), (event.site, "this raises")]
    yield Report(
        blame(event.chosen, event.site) if not event.site.is_checked else event.site, message, steps, cause=event.site
    )
