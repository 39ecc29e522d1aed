"""Globals that one function fills, as a server loads its model at start-up, for the other functions to use."""

from collections.abc import Sequence

from torchdevlint import ir
from torchdevlint.analysis.core import escapes, joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import ClassValue, Function
from torchdevlint.analysis.interpreter import functions
from torchdevlint.domain import signs
from torchdevlint.domain.devices import Why, unknown
from torchdevlint.domain.summaries import Trait
from torchdevlint.domain.values import NONE, Call, Const, Flag, Items, Mapping, Opaque, Value

_CHANGING_METHODS = ("to", "cuda", "cpu", "update", "setdefault")


def find(context: Context, definitions: Sequence[Function | ClassValue]) -> dict[Function, list[str]]:
    """Each function that alone fills some globals which start empty, with their names."""
    cells = context.frame.scope.cells
    writers: dict[str, list[Function]] = {}
    for definition in definitions:
        for function in definition.all_methods if isinstance(definition, ClassValue) else [definition]:
            for name in _changed_globals(function.usage) if not function.nested else ():
                writers.setdefault(name, []).append(function)
    found: dict[Function, list[str]] = {}
    for name, (function, *others) in sorted(writers.items()):
        starts_empty = _is_empty(cells[name]) if name in cells else name in function.usage.outer_names
        is_stored = any(ir.names_in(path)[0] == name for path in function.usage.stores)
        if starts_empty and is_stored and not others and function.owner is None:
            if context.hooks.summary_of(context, function, None).traits & (Trait.GIVES | Trait.ACTS):
                found.setdefault(function, []).append(name)
    return found


def _changed_globals(usage: ir.Usage) -> set[str]:
    moved = signs.receivers_of(usage, _CHANGING_METHODS)
    local = (usage.stores.keys() | set(usage.parameters)) - usage.outer_names
    return {ir.names_in(path)[0] for path in (*usage.stores, *moved)} - local


def _is_empty(value: Value) -> bool:
    return joins.is_none(value) or (isinstance(value, Mapping | Opaque) and not value.cells)


def apply(context: Context, function: Function, initial: dict[str, Value]) -> None:
    """Run the function up to its first `yield`, and keep only what it does to these globals."""
    state, cells = context.state, function.scope.cells
    others = Items(tuple(value for name, value in cells.items() if name not in initial), False)
    tables = {id(getattr(held, "cells", None)) for held in escapes.reachable(others)}
    mark, first_event = len(state.trail), len(context.events)
    for name, value in initial.items():
        state.write(cells, name, value)
    context.start_entry()
    frame = functions.prepare(context, function, Call(context.site(function.node), [], more_keywords=True), None)
    frame.on_yield = lambda _: functions.give_back(context, NONE)
    functions.run(context, frame)
    del context.events[first_event:]  # the function's own analysis reports them
    changes = state.changes(mark).values()
    state.undo(mark)
    for table, key, value in changes:
        if value is None or table is state.facts or id(table) in tables or (table is cells and key not in initial):
            continue
        is_global = table is cells or any(table is getattr(held, "cells", None) for held in initial.values())
        is_setting = is_global and all(isinstance(option, Const | Flag) for option in joins.options(value))
        state.write(table, key, Opaque(str(key), unknown(Why.CHANGEABLE)) if is_setting else value)
