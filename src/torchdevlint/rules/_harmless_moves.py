"""Tell the discarded moves that make no difference from those that leave a tensor behind."""

from __future__ import annotations

from typing import TYPE_CHECKING

from torchdevlint.domain.devices import Device, Kind, Verdict, compare, leaves
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.tensors import Move

if TYPE_CHECKING:
    import libcst as cst


def _harmless_by_path(move: Move) -> list[bool]:
    """Paths on which the tensor's device is unknown say nothing."""
    if move.original_fails or not move.only_device:
        return [False]
    if move.original_serves:
        return [True]
    source = move.source
    # What a caller passes is expected where the function's own alternative to it is.
    sources = [leaf for leaf in _known(source) if leaf.kind is not Kind.FOLLOWS or not source.split]
    targets = _known(move.target)
    return [bool(targets) and all(_is_same(leaf, target) for target in targets) for leaf in sources]


def _known(device: Device) -> list[Device]:
    return [leaf for leaf in leaves(device) if leaf.kind is not Kind.UNKNOWN]


def _is_same(source: Device, target: Device) -> bool:
    if source.kind is target.kind is Kind.CHOICE and source.ordinal is not None:
        return source.ordinal == target.ordinal and source.family == target.family  # the same run-time value
    return compare(source, target) is Verdict.SAME


def harmless_statements(facts: FileFacts) -> set[cst.CSTNode]:
    """One statement has a move for each caller. It is harmless when some show that and none shows otherwise."""
    verdicts: dict[cst.CSTNode, set[bool]] = {}
    for event in facts.events:
        if type(event) is Move and event.discarded:
            verdicts.setdefault(event.site.node, set()).update(_harmless_by_path(event))
    return {node for node, found in verdicts.items() if found == {True}}
