from torchdevlint.domain.devices import Kind
from torchdevlint.domain.tensors import Move
from torchdevlint.fixes.codemods.changes import AddKeyword, ReplaceMethodCall, remedy
from torchdevlint.fixes.proofs import moves
from torchdevlint.rules.registry import WARNING, Report, Reports, rule


@rule("TDL902", WARNING)
def created_then_moved(move: Move) -> Reports:
    """A tensor is made on the CPU only to be moved.

    Making it on the device spares an allocation and a copy.

    The fix passes `device=`. It is safe for factories that fill in exact values, when the argument is proved to be a
    device. Random ones draw other numbers on another device, and computed ranges may round differently.
    """
    if move.factory is None or not move.site.is_checked or move.target.kind is Kind.UNKNOWN:
        return
    fix, device = None, move.device_code
    if device and move.only_device and moves.can_fold(move):
        changes = AddKeyword(move.factory, "device", device), ReplaceMethodCall(move.site, "")
        fix = remedy(f"Pass `device={device}`", *changes, safe=moves.folding_is_safe(move))
    message = f"{move.factory.quoted} is made on the CPU and then copied; pass `device={device or '...'}`"
    yield Report(move.site, message, remedy=fix)
