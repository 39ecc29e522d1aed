"""What the analysis has seen anywhere in the checked file, for the decisions that must wait until the end."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from torchdevlint import ir
from torchdevlint.domain import signs
from torchdevlint.domain.conditions import Condition
from torchdevlint.domain.devices import Device
from torchdevlint.domain.events import LateMove
from torchdevlint.domain.sites import Event, Site
from torchdevlint.domain.values import Value
from torchdevlint.linker.closure import closure
from torchdevlint.semantics import cuda

_T = TypeVar("_T")


class Guard(NamedTuple):
    """What leads to a definition, and so holds whenever its code runs."""

    conditions: tuple[Condition, ...] = ()
    tests: tuple[Site, ...] = ()


class Doubt(NamedTuple):
    """An operand whose device was not known where it was needed, or a call that a limit cut short."""

    site: Site
    operand: Site
    device: Device
    unless_plain: Value | None = None  # the operand, if it may be no tensor


class FileFacts:
    def __init__(self, file: ir.File) -> None:
        self.file = file
        self.events: list[Event] = []
        self.modules: list[ir.File] = [file]  # with the project files that were read for it
        self.fallbacks: list[Site] = []
        self.choices: list[Site] = []  # the fallbacks that pick a device, and do not merely guard a move
        self.gpu_only = False
        self.is_reached_without_cuda: Callable[[ir.Instruction], bool] = lambda node: True
        self.moves_model_to_cuda = False
        self.backends: list[tuple[Site, object]] = []
        self.option_defaults: dict[str, Value] = {}
        # For each of the file's own functions, its callers by name, and whether each call is under a GPU guard.
        self.callers: dict[str, list[tuple[bool, str]]] = {}
        self.defined_under: dict[object, Guard] = {}
        self.guarded_spellings: set[object] = set()
        self.placed_beside_arguments: set[object] = set()  # where a GPU is named for a tensor that meets an argument
        self.frozen = False
        self.late_moves: list[LateMove] = []
        self.traced: set[object] = set()
        self.host_layers: set[object] = set()  # the `forward`s that datasets call, as transforms
        self.resolved_calls: set[object] = set()  # where some run has found out which of the project's models is called
        self.passes: list[Site] = []  # where a run has back-propagated, or ended a `forward` or a `training_step`
        self.doubts: list[Doubt] = []
        self.made_of_tensors: set[ir.Instruction] = set()  # the unknown calls that were given one
        self._derived: dict[object, Any] = {}

    @property
    def usage(self) -> ir.Usage:
        return self.file.usage

    def afresh(self) -> FileFacts:
        """The same, with nothing derived yet."""
        fresh = copy(self)
        fresh._derived = {}
        return fresh

    def all(self, kind: type[_T]) -> list[_T]:
        """The events of this very type."""
        return [event for event in self.events if type(event) is kind]

    def derive(self, compute: Callable[[FileFacts], _T]) -> _T:
        """Work something out for the whole file, once."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        derived: _T = self._derived[compute]
        return derived

    def note_fallback(self, site: Site, *, is_choice: bool = True) -> None:
        """The checked file chooses between a GPU and the CPU here."""
        if site.is_checked:
            self.fallbacks.append(site)
            self.choices += [site] if is_choice else []

    def is_called_unguarded(self, name: str) -> bool:
        """False if this file calls the function, and only ever under a guard."""
        reached = closure([name], lambda each: [by for guarded, by in self.callers.get(each, ()) if not guarded])
        return any(all(by == each for _, by in self.callers.get(each, ())) for each in reached)

    @cached_property
    def sets_current_device(self) -> bool:
        """A `with` block in another file ends there, but its `set_device` holds for the whole process."""
        return signs.sets_current_device(self.usage) or any(
            cuda.SET_DEVICE in file.usage.callees for file in self.modules
        )
