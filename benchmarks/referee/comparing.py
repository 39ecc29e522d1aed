"""Joins what a run saw with what the analysis infers, by position."""

from __future__ import annotations

import os
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from torchdevlint.analysis import analyse
from torchdevlint.checking.show import _is_tensor_or_module
from torchdevlint.domain.descriptions import describe_device
from torchdevlint.domain.devices import Device, leaves
from torchdevlint.domain.observations import Observation, Observations
from torchdevlint.domain.sites import Activation, CallFacts, Checked
from torchdevlint.linker import Project
from torchdevlint.source.parsing import on_deep_stack

from .instrumenting import Place
from .recording import Record, Sighting

_MEANINGS = {"chosen": "cuda", "presumably cpu": "cpu"}


class Result(Enum):
    RIGHT = "right"
    WRONG = "wrong"
    UNCHECKED = "unchecked"
    UNKNOWN = "unknown"


class Judged(NamedTuple):
    place: Place
    seen: str
    result: Result
    said: str  # the inferred devices, or why there are none
    lost_at: str = ""  # the code at which the device became unknown


def compare(record: Record) -> Iterator[Judged]:
    root, sightings = record.source, record.sightings()
    project = Project(lambda: sorted(map(str, root.rglob("*.py"))))
    for name in sorted({place[0] for place in sightings}):
        observations, by_span = _observe(root / name, project), {}
        for each in observations.seen if observations else ():
            by_span.setdefault(each.site.file.span(*each.site.node.span), []).append(each)
        for place in sorted(place for place in sightings if place[0] == name):
            seen = " and ".join(sorted({each.device for each in sightings[place]}))
            yield Judged(place, seen, *_judge(sightings[place], by_span.get(place[1:], []), observations, root))


def _observe(path: Path, project: Project) -> Observations | None:
    """As `--show-devices` does, whose words do not tell which call an argument belongs to."""

    def run() -> Observations:
        file, observations = project.file(str(path), path.read_text(encoding="utf-8")), Observations()
        analyse(Checked(file, project, (), CallFacts()), observations)
        return observations

    project.make_room()
    return on_deep_stack(run) if project.graph.may_hold_tensors(str(path)) else None


def _judge(sightings: list[Sighting], noted: list[Observation], every: Observations | None, root: Path) -> tuple:
    if every is None:
        return Result.UNKNOWN, "its file shows no sign of torch, and is not run"
    if not noted:
        return Result.UNKNOWN, "it is not reached, or is taken for another kind of value"
    shown = [each for each in noted if _is_tensor_or_module(each, every)]
    shown = [each for each in shown if each.is_new] or shown
    answers = [(leaf, each.site.activation.entry) for each in shown or noted for leaf in leaves(each.device)]
    known = [answer for answer in answers if not describe_device(answer[0]).startswith("unknown")]
    if not known:
        device, _ = answers[0]
        return Result.UNKNOWN, device.why.value, device.lost_at.quoted if device.lost_at else ""
    if not shown:
        return Result.UNKNOWN, "it stems from an argument that is not taken for a tensor"
    # Named devices are judged first, or the "follows x" of a run on unknown arguments would hide a wrong one.
    named = {describe_device(device) for device, _ in known if not describe_device(device).startswith("follows")}
    if named:
        agreed = {each.device.startswith(_MEANINGS.get(words, words)) for words in named for each in sightings}
    else:
        agreed = {_follows(*answer, each, root) for answer in set(known) for each in sightings}
    result = Result.RIGHT if True in agreed else Result.WRONG if False in agreed else Result.UNCHECKED
    return result, " or ".join(dict.fromkeys(describe_device(device) for device, _ in known))


def _follows(device: Device, entry: Activation, sighting: Sighting, root: Path) -> bool | None:
    """None if the run cannot tell: what it follows held no device, or belongs to a call that was not under way."""
    variable = device.variable
    # All the methods of a class share the variable for `self`.
    if not variable or not (function := (entry if variable.is_module else variable.activation).function):
        return None
    key = os.path.relpath(function.file.path, root), function.file.span(*function.span).end_line
    given = sighting.calls.get(key, {}).get(variable.name)
    return any(map(sighting.device.startswith, given)) if given else None
