"""What ties a file to CUDA, and the edit that frees each such place.

A port puts "the best device of this machine" in the place of "CUDA", in placements and in their guards alike. It reads
every instruction, run or not, so it does not start from the analysis.
"""

from collections.abc import Iterator, Sequence
from types import ModuleType
from typing import NamedTuple

from torchdevlint import ir
from torchdevlint.domain.sites import Site
from torchdevlint.linker import Project
from torchdevlint.porting import (
    chooser,
    copies,
    cuda_calls,
    device_names,
    guards,
    host_precision,
    indices,
    legacy_types,
    libraries,
    loads,
    module_moves,
    moves,
    obstacles,
    precision,
    seeds,
    shapes,
    skipped_work,
    spellings,
    wrappers,
)
from torchdevlint.porting.program import Program
from torchdevlint.porting.scan import Place, Scan

# Guards come first. Where edits touch, the earlier one is applied, and a guard is judged by what it still guards.
_READERS = (guards, moves, spellings, indices, legacy_types, precision, cuda_calls, seeds, loads, obstacles)
# These read what has to change with the placements. Copies are judged first, while the code still names CUDA.
_FOLLOWERS = (module_moves, libraries, device_names, wrappers, skipped_work, host_precision)
_ALL_READERS = (guards, copies, *_READERS[1:], *_FOLLOWERS)
_JUDGE_GUARDS_THEMSELVES = (seeds, wrappers, copies)


def places(scan: Scan, readers: Sequence[ModuleType] = _ALL_READERS) -> Iterator[Place]:
    for reader in readers:
        for node in scan.nodes:
            place = reader.read(scan, node)
            if place and (reader in _JUDGE_GUARDS_THEMSELVES or not guards.runs_only_on_cuda(scan, node)):
                yield _unless_harmful(scan, place) if place.changes else place


def _unless_harmful(scan: Scan, place: Place) -> Place:
    texts = (part for change in place.changes for part in change if isinstance(part, str))
    if any(map(scan.names_helper, texts)) and shapes.function_name(place.site.node) in scan.program.scripted:
        return place._replace(changes=(), advice="TorchScript may compile this, so use the device of an argument")
    if place.needs_cuda and guards.is_tried(scan, place.site.node):
        advice = "the code tries it to learn whether there is a GPU, so ask for the device's kind instead"
        return place._replace(changes=(), advice=advice, needs_cuda=False)
    return place


class Listed(NamedTuple):
    site: Site
    nodes: tuple[ir.Instruction, ...]  # its own, and the call that holds it
    function: str
    problem: str
    advice: str
    raises: bool  # where it stands, on a machine without CUDA


def unguarded_places(whole_file: Site) -> Iterator[Listed]:
    """Those that other machines reach, and cannot run. No other file is asked."""
    program = Program(Project(), whole_file.file)
    scan = Scan(whole_file, program, chooser.spellings_in(whole_file.file, program.has_function))
    for place in places(scan, _READERS):
        node, name = place.site.node, shapes.function_name(place.site.node)
        if place.needs_cuda and not guards.is_guarded(scan, node):
            advice = "choose the device in one place, as `--port` does" if place.changes else place.advice
            yield Listed(place.site, _with_call(scan, node), name, place.problem, advice, _raises(scan, place))


def _with_call(scan: Scan, node: ir.Instruction) -> tuple[ir.Instruction, ...]:
    """With the call of a tensor type, or the call that makes a device or a default of a name."""
    if scan.taker(node) in ("torch.device", "torch.set_default_tensor_type"):
        return node, node.parent.parent
    return (node, node.parent) if type(node.parent) is ir.Call else (node,)


def _raises(scan: Scan, place: Place) -> bool:
    """Mixed precision only switches itself off, and a name may be a default that users override."""
    node, taker = place.site.node, scan.taker(place.site.node)
    if type(node) is ir.Call:
        return bool(place.changes) and precision.read(scan, node) is None and not shapes.formatted_index(node)
    return bool(shapes.cuda_type(scan, node)) or (taker.startswith("torch.") and taker != "torch.device")
