from torchdevlint import ir
from torchdevlint.domain.events import DeviceComparison
from torchdevlint.fixes.codemods.changes import Append, remedy
from torchdevlint.rules.registry import ERROR, WARNING, Report, Reports, rule
from torchdevlint.semantics import cuda


@rule("TDL306", ERROR)
def device_comparison(comparison: DeviceComparison) -> Reports:
    """A device is compared with something that it never equals.

    A `torch.device` equals no string, not even `"cpu"`. A tensor's device has an index, so it never equals
    `torch.device("cuda")`; that is a warning, since such a test often only spares a move. Under a CUDA guard, comparing
    the chosen device with `"cpu"` mostly gives the answer that was meant, and is left alone. So is a test that
    also compares in a way that works, or only guards a CUDA seed.

    The fix compares `.type`. It is unsafe because a branch that never ran then does.
    """
    if not comparison.site.is_checked or comparison.site.activation.call:  # another caller may pass a string
        return
    test = comparison.site.node.statement
    if (
        type(test) is ir.If
        and not test.orelse
        and test.body.usage.callees
        and test.body.usage.callees <= {*cuda.SEEDERS}
    ):
        return
    device, other = comparison.device, comparison.other
    if comparison.with_string:
        message = f"{device.quoted} is a `torch.device` and never equals a string ({other.quoted}); compare `.type`"
    else:
        message = f"{device.quoted} has an index and never equals {other.quoted}; compare `.type`"
    fix = None
    if comparison.family:
        fix = remedy("Compare `.type`", Append(device, ".type"))
    elif not comparison.with_string:
        fix = remedy("Compare `.type`", Append(device, ".type"), Append(other, ".type"))
    # The test of a tensor's device mostly spares a move that would do nothing.
    yield Report(comparison.site, message, remedy=fix, severity=None if comparison.with_string else WARNING)
