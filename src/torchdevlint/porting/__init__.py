"""What ties a file to CUDA, and the edit that frees each such place.

A port puts "the best device of this machine" in the place of "CUDA", in placements and in their guards alike. It reads
every statement, run or not, so it starts from `flow` and not from the analysis.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from types import ModuleType
from typing import NamedTuple

import libcst as cst

from torchdevlint.domain.sites import Site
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
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.porting.survey import readable_statements, survey_of

__all__ = ["Place", "Scan", "places", "unguarded_places"]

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
    function = scan.flow.function(place.site.node)
    texts = [part for change in place.changes for part in change if isinstance(part, str)]
    if function and function.name.value in scan.survey.scripted and any(map(scan.names_helper, texts)):
        return place._replace(changes=(), advice="TorchScript may compile this, so use the device of an argument")
    if place.needs_cuda and guards.is_tried(scan, place.site.node):
        advice = "the code tries it to learn whether there is a GPU, so ask for the device's kind instead"
        return place._replace(changes=(), advice=advice, needs_cuda=False)
    return place


class Listed(NamedTuple):
    site: Site
    nodes: tuple[cst.CSTNode, ...]  # its own, and the call that holds it
    function: str
    problem: str
    advice: str
    raises: bool  # where it stands, on a machine without CUDA


def unguarded_places(whole_file: Site) -> Iterator[Listed]:
    """Those that other machines reach, and cannot run."""
    file = whole_file.fragment.file
    survey = survey_of(readable_statements(file.text))
    scan = Scan(file, survey, chooser.spellings_in(file, survey), whole_file.activation)
    for place in places(scan, _READERS):
        node = place.site.node
        if place.needs_cuda and not guards.is_guarded(scan, node):
            function = scan.flow.function(node)
            name = function.name.value if function else ""
            advice = "choose the device in one place, as `--port` does" if place.changes else place.advice
            yield Listed(place.site, _with_call(scan, node), name, place.problem, advice, _raises(scan, place))


def _with_call(scan: Scan, node: cst.CSTNode) -> tuple[cst.CSTNode, ...]:
    """With the call of a tensor type, or the call that makes a device or a default of a name."""
    parent, taker = scan.flow.parents[node], scan.flow.call_of(node)
    if taker and scan.callee(taker) in ("torch.device", "torch.set_default_tensor_type"):
        return node, taker
    return (node, parent) if type(parent) is cst.Call else (node,)


def _raises(scan: Scan, place: Place) -> bool:
    """Mixed precision only switches itself off, and a name may be a default that users override."""
    node = place.site.node
    if type(node) is cst.Call:
        return bool(place.changes) and precision.read(scan, node) is None and not shapes.formatted_index(node)
    callee = scan.callee(scan.flow.call_of(node))
    return bool(shapes.cuda_type(scan, node)) or (callee.startswith("torch.") and callee != "torch.device")
