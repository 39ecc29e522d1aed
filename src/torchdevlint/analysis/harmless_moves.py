"""Tell the discarded moves that make no difference from those that leave a tensor behind."""

from __future__ import annotations

from collections.abc import Iterable

import libcst as cst

from torchdevlint.analysis import joins
from torchdevlint.domain.devices import Device, Kind, Verdict, compare, leaves, may_be_host
from torchdevlint.domain.events import Event, Move
from torchdevlint.domain.values import Value


def note_legal_mix(operand: Value, beside: Device) -> None:
    """This operand may stay on the CPU wherever the others are, as an index or the lengths of a loss may."""
    if not may_be_host(beside):
        for leaf in leaves(joins.device_of(operand)):
            if leaf.kind is Kind.HOST and leaf.origin and leaf.origin.dropped_move:
                leaf.origin.dropped_move.original_serves = True


def judge(events: Iterable[Event]) -> None:
    """One statement has a move for each caller. It is harmless when some show that and none shows otherwise."""
    by_statement: dict[cst.CSTNode, list[Move]] = {}
    for event in events:
        if type(event) is Move and event.discarded:
            by_statement.setdefault(event.site.node, []).append(event)
    for moves in by_statement.values():
        harmless = {verdict for move in moves for verdict in _harmless_by_path(move)} == {True}
        for move in moves:
            move.is_harmless = harmless


def _harmless_by_path(move: Move) -> list[bool]:
    """Paths on which the tensor's device is unknown say nothing."""
    if move.original_fails or not move.only_device:
        return [False]
    if move.original_serves:
        return [True]
    source = joins.device_of(move.value)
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
