"""Note where each named value is. Only `--show-devices` and the editor ask for that."""

from __future__ import annotations

import libcst as cst

from torchdevlint.analysis.core import joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.domain.sightings import Sighting, Sightings
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import Call, External, Instance, Opaque, Slot, Value
from torchdevlint.semantics import libraries, operators


def note(context: Context, sightings: Sightings, node: cst.CSTNode, value: Value, *, is_new: bool) -> None:
    site = context.site(node)
    if not site.is_checked or context.mode.is_preview:
        return
    for option in joins.options(joins.resolve(value, context.state.facts)):
        if isinstance(option, Instance | Opaque) and (
            _is_module(option) or (type(option) is Opaque and Slot.PLACE in option.cells)
        ):
            sightings.seen.append(Sighting(site, option, places.place_of(option), is_new))
        elif isinstance(option, Tensor | Opaque):
            sightings.seen.append(Sighting(site, option, joins.device_of(option), is_new))


def note_call(sightings: Sightings, callee: Value, call: Call, result: Value) -> None:
    given = [value for value, _ in call.arguments]
    package = callee.name.partition(".")[0] if type(callee) is External else ""
    if type(result) is Opaque and (package in libraries.GIVE_NO_TENSORS or call.site.name in operators.GIVE_NO_TENSOR):
        sightings.no_tensors.add(result)
    elif _is_module(callee):
        sightings.near_tensors.update(each for each in (*given[:1], result) if type(each) is Opaque)
    elif package != "builtins" and any(map(_is_tensor, given)):
        sightings.near_tensors.update(each for each in (callee, result) if type(each) is Opaque)


def _is_module(value: Value) -> bool:
    return type(value) is Instance and value.is_module


def _is_tensor(value: Value) -> bool:
    return type(value) is Tensor or (type(value) is Opaque and value.known_tensor(as_operand=True))
