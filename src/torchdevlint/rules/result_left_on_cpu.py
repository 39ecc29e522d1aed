from torchdevlint.domain.devices import leaves
from torchdevlint.domain.events import HostResult
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.tensors import Move
from torchdevlint.fixes.codemods.changes import AddKeyword, remedy
from torchdevlint.fixes.proofs import devices
from torchdevlint.rules._meetings import whereabouts
from torchdevlint.rules.registry import WARNING, Report, Reports, rule


@rule("TDL110", WARNING)
def result_left_on_cpu(result: HostResult, facts: FileFacts) -> Reports:
    """A function fills a CPU tensor from its inputs and returns it.

    Assigning to a slice copies across devices, so the function itself runs on a GPU. Its result is on the CPU, and
    the crash comes in the caller. Nothing is reported when this file moves the result.

    The fix passes `device=`. It is unsafe because a caller may rely on getting the result on the CPU.
    """
    if result.returned is None or not result.site.is_checked or not _is_left_behind(result, facts):
        return
    like = next((name for name in result.like if devices.looks_like_tensor(name, result.site)), None)
    device, fix = f"{like}.device" if like else None, None
    if device and devices.takes_any_device(result.site.node):
        fix = remedy(f"Pass `device={device}`", AddKeyword(result.site, "device", device))
    message = (
        f"{result.site.quoted} is filled from {result.filled_with.quoted}, which {whereabouts(result.source)}, "
        f"but is returned on the CPU ({result.returned.where}); pass `device={device or '...'}`"
    )
    steps = [(result.site, "made on the CPU"), (result.filled_with, "copied to the CPU"), (result.returned, "returned")]
    yield Report(result.site, message, steps, fix, result.site, 1)


def _is_left_behind(result: HostResult, facts: FileFacts) -> bool:
    variable, origin = result.source.variable, result.origin
    if variable is None or not variable.may_be_on_gpu(result.site.activation.entry) or origin.excused or origin.moved:
        return False
    entry = result.site.activation.entry
    if not (entry.in_layer or entry.device_aware):
        return False  # a plain helper is as likely meant for plots and other work on the host
    is_tensor = all(value.known_tensor(as_operand=True) for value in result.presumed)
    return is_tensor and result.site.node not in facts.derive(_moved_origins)


def _moved_origins(facts: FileFacts) -> set[object]:
    return {leaf.origin.site.node for move in facts.all(Move) for leaf in leaves(move.source) if leaf.origin}
