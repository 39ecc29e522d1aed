"""A name for the device of code that calls `.cuda()` under a flag, such as `if args.cuda:`."""

from torchdevlint import ir
from torchdevlint.domain.conditions import atoms
from torchdevlint.domain.devices import Device, Kind, identity_of
from torchdevlint.domain.events import Meeting
from torchdevlint.domain.sites import Site
from torchdevlint.fixes.proofs import devices, lookups
from torchdevlint.fixes.proofs.failures import calls_of, is_handed_around
from torchdevlint.semantics import conventions, cuda

_HAS_CUDA = f"{cuda.PROBE}()"


def choice_at(meeting: Meeting, place: Site) -> str | None:
    """`"cuda" if args.cuda else "cpu"`, where that flag alone decides whether the other operand is on the GPU."""
    wanted, origin = meeting.wanted, meeting.other.device.origin
    on_gpu = wanted.split.then if wanted.split else wanted
    if origin is None or on_gpu.kind is not Kind.GPU or on_gpu.family != "cuda":
        return None
    if not meeting.built and _serves_others(place, origin.site):
        return _own_choice(meeting, place)
    gpu, flag = _gpu(on_gpu, origin.site, place), _flag(wanted, origin.site, place)
    # Without the flag, other code may have placed a tensor, which must then be left where it is.
    otherwise = '"cpu"' if meeting.built else "None"
    return f"{gpu} if {flag} else {otherwise}" if gpu and flag else None


def _own_choice(meeting: Meeting, place: Site) -> str | None:
    """The flag under which this very function sends something else to that GPU."""
    for move in place.activation.checked.calls.spellings.get(identity_of(meeting.wanted), {}).values():
        if move.activation.function is place.activation.function and ir.method_of(move.node) == "cuda":
            tests = [] if type(move.node) is not ir.Call or move.node.positional else lookups.tests_around(move.node)
            if len(tests) == 1 and ir.dotted(tests[0]) and conventions.gpu_polarity(ir.last_name(tests[0])) > 0:
                flag = devices.copy_of(move.at(tests[0]), place)
                return flag and f'"cuda" if {flag} else None'
    return None


def _serves_others(place: Site, move: Site) -> bool:
    """A function that does not name the GPU itself may have another caller, whose operands are elsewhere."""
    function = place.node.function
    if function is None or place.activation.call is None or move.activation.function is place.activation.function:
        return False
    return bool(function.owner) or is_handed_around(function) or len(calls_of(function)) > 1


def _gpu(device: Device, move: Site, place: Site) -> str | None:
    if device.ordinal is None or type(device.ordinal) is int:
        return '"cuda"' if device.ordinal is None else f'"cuda:{device.ordinal}"'
    given = move.node.positional if type(move.node) is ir.Call and move.is_checked else []
    return devices.copy_of(move.at(given[0]), place) if given and ir.method_of(move.node) == "cuda" else None


def _flag(wanted: Device, move: Site, place: Site) -> str | None:
    if wanted.split is None:
        return _HAS_CUDA
    condition = wanted.split.condition
    if condition.op == "atom" and condition.left == cuda.PROBE:
        return _HAS_CUDA
    if not move.is_checked or any(abs(each.gpu) != 1 for each in atoms(condition)):
        return None
    tests = lookups.tests_around(move.node)
    return devices.copy_of(move.at(tests[0]), place) if tests and ir.dotted(tests[0]) else None
