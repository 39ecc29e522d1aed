"""Loops and comprehensions. A body runs once, and again when the second pass could differ."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import partial

import libcst as cst

from torchdevlint.analysis.core import branches, joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.frames import Frame, Jumps, Outcome
from torchdevlint.analysis.core.scopes import Scope
from torchdevlint.analysis.core.state import Fact
from torchdevlint.analysis.interpreter import assignments, containers, expressions, predicates, statements
from torchdevlint.domain import conditions
from torchdevlint.domain.conditions import atom, decide
from torchdevlint.domain.devices import may_be_host, may_be_placed
from torchdevlint.domain.history import Loop
from torchdevlint.domain.tensors import Checkpoint, DeviceValue, Parameters, StateDict, Tensor
from torchdevlint.domain.values import Argument, Collection, Const, Either, Items, Mapping, Opaque, Slot, Value
from torchdevlint.semantics import conventions
from torchdevlint.source import syntax

_SECOND_PASS_FUEL = 20
_MOST_JUMPS = 16  # each keeps a copy of all that the loop has changed, so the later ones share one


def run_for(context: Context, node: cst.For) -> None:
    context.frame.iterating = node.iter
    source = expressions.evaluate(context, node.iter)
    elements, repeats = containers.iterate(context, source)
    context.frame.iterating = None
    if context.loop:  # unrolling multiplies with each level
        context.fuel -= len(elements) - 1
    frame = context.frame
    outer, frame.loop_variables = frame.loop_variables, frozenset(syntax.target_names(node.target))
    counter = _counter(node)

    def body(element: Value, first: bool) -> None:
        assignments.assign(context, node.target, element)
        if counter:
            _count(context, counter, first)
        statements.execute(context, node.body.body)

    passes = [partial(body, element, index == 0) for index, element in enumerate(elements)]

    def again() -> None:
        context.frame.iterating = node.iter
        element = containers.iterate(context, source)[0][-1]
        context.frame.iterating = None
        body(element, False)

    with _guarded_by(context, source):
        long = repeats and containers.may_be_long(source)
        _run(context, node, passes, again if repeats else None, long=long, over_batches=_is_loader(source, node.iter))
    frame.loop_variables = outer


def _is_loader(source: Value, node: cst.CSTNode) -> bool:
    return getattr(source, "is_loader", False) or conventions.names_loader(syntax.iterated_name(node))


@contextmanager
def _guarded_by(context: Context, source: Value) -> Iterator[None]:
    """A loop over the GPUs has no pass on a machine without one."""
    state, side = context.state, context.state.gpu_side
    if over_gpus := type(source) is Collection and source.kind == "gpus":
        state.write(state.facts, Fact.GPU_SIDE, 1)
    yield
    if over_gpus:
        state.write(state.facts, Fact.GPU_SIDE, side)


def run_while(context: Context, node: cst.While) -> None:
    def body() -> None:
        if decide(predicates.test(context, node.test), context.state.facts) is not False:
            statements.execute(context, node.body.body)

    _run(context, node, [body], body, long=True)


def jump(context: Context, node: cst.Break | cst.Continue) -> None:
    if context.frame.jumps:
        jumps = context.frame.jumps[-1]
        exits = jumps.breaks if isinstance(node, cst.Break) else jumps.continues
        if len(exits) < _MOST_JUMPS:
            exits.append(branches.leave(context, jumps.mark, jumps.path))
        else:
            exits[-1] = branches.fold(context, exits[-1], jumps.mark, jumps.folded.setdefault(type(node), {}))
    context.alive = False


def _run(
    context: Context,
    node: cst.For | cst.While,
    passes: Sequence[Callable[[], None]],
    again: Callable[[], None] | None,
    *,
    long: bool,
    over_batches: bool = False,
) -> None:
    state, frame = context.state, context.frame
    jumps = Jumps(len(state.trail), state.path, [], [], {})
    loop = Loop(context.site(node), context.loop, jumps.mark, context.tick(), long=long)
    loop.over_batches = over_batches
    context.loop, first_event = loop, len(context.events)
    frame.jumps.append(jumps)
    frame.nesting += 1
    for run_pass in passes:
        _one_pass(context, jumps, run_pass)
    if again and context.alive and _would_differ(context, loop) and context.may_repeat(node, loop.parent):
        second_event = len(context.events)
        context.fuel -= _SECOND_PASS_FUEL
        _one_pass(context, jumps, again)
        context.hooks.loop_repeated(context, jumps, first_event, second_event)
    frame.jumps.pop()
    context.loop = loop.parent
    if again:
        _forget_lengths(context, jumps.mark)
    if not context.alive:  # the body never reaches its end, but it may not run at all
        state.undo(jumps.mark)
        context.alive = True
    if node.orelse:
        statements.execute(context, node.orelse.body.body)
    if jumps.breaks:
        _rejoin(context, jumps, jumps.breaks)
    frame.nesting -= 1


def _one_pass(context: Context, jumps: Jumps, run_pass: Callable[[], None]) -> None:
    if context.alive:
        run_pass()
    if jumps.continues:
        _rejoin(context, jumps, jumps.continues)
        jumps.continues.clear()


def _rejoin(context: Context, jumps: Jumps, exits: Sequence[Outcome]) -> None:
    outcomes = [*exits, branches.leave(context, jumps.mark, jumps.path)] if context.alive else exits
    context.state.undo(jumps.mark)
    branches.merge(context, outcomes)


def _counter(node: cst.For) -> str | None:
    """The variable that is 0 in the first pass and positive afterwards."""
    source, target = node.iter, node.target
    if type(source) is not cst.Call or len(source.args) != 1 or type(source.func) is not cst.Name:
        return None
    if source.func.value == "enumerate" and isinstance(target, cst.Tuple):
        return syntax.dotted(target.elements[0].value)
    return syntax.dotted(target) if source.func.value == "range" else None


def _count(context: Context, name: str, first: bool) -> None:
    index, state = Opaque(name), context.state
    assignments.bind(context, name, index)
    for test, outcome in ((("==", 0), first), ((">", 0), not first), (conditions.TRUTH, not first)):
        state.write(state.facts, atom(index, test), outcome)


def _would_differ(context: Context, loop: Loop) -> bool:
    if loop.pruned:
        return True
    seen = set()
    for cells, key, old in context.state.trail[loop.mark :]:
        if (id(cells), key) in seen:
            continue
        seen.add((id(cells), key))
        if isinstance(old, Tensor | DeviceValue | Either | Const) and _placement(old) != _placement(cells[key]):
            return True
        if key is Slot.STATE or key is Slot.STRANDED:
            return True
    return False


def _placement(value: Value) -> tuple[bool, bool]:
    device = value.device if isinstance(value, DeviceValue) else joins.device_of(joins.narrow(value))
    return may_be_host(device), may_be_placed(device)


def _forget_lengths(context: Context, mark: int) -> None:
    """A list that a loop appends to keeps the elements that it had before."""
    state = context.state
    before = {(id(cells), key): old for cells, key, old in reversed(state.trail[mark:])}
    for name, (cells, key, items) in state.changes(mark).items():
        if type(items) is Items and items.exact:
            kept = getattr(before[name], "values", ())
            state.write(cells, key, Items(items.values, False, len(kept) if items.values[: len(kept)] == kept else 0))


def _filtered_state(context: Context, node: cst.DictComp) -> Value | None:
    """`{k: v for k, v in state.items() if ...}` renames no key."""
    clause, source = node.for_in, syntax.receiver_of(node.for_in.iter)
    if syntax.method_of(clause.iter) != "items" or type(source) is not cst.Name or clause.inner_for_in:
        return None
    if list(syntax.target_names(clause.target)) != [syntax.dotted(node.key), syntax.dotted(node.value)]:
        return None
    held = expressions.evaluate(context, source)
    saved = held.content if type(held) is Checkpoint else held
    return copy(saved) if type(saved) is StateDict else None


def comprehension(context: Context, node: cst.ListComp | cst.SetComp | cst.GeneratorExp | cst.DictComp) -> Value:
    if type(node) is cst.DictComp and (filtered := _filtered_state(context, node)):
        return filtered
    outer = context.frame
    context.frame = frame = Frame(Scope(outer.scope.file, outer.scope), outer.activation, outer.fragment)
    frame.function, frame.receiver, frame.statement = outer.function, outer.receiver, outer.statement
    frame.discarded, frame.testing, frame.caller, frame.call = outer.discarded, outer.testing, outer.caller, outer.call
    results: list[tuple[Value, Value]] = []
    exact, sources = True, []

    def produce(clause: cst.CompFor | None, tests: Sequence[cst.CompIf] = ()) -> None:
        nonlocal exact
        if not context.alive or len(results) > joins.MOST_SAMPLES:
            exact = False
        elif tests:
            exact = False
            context.tests.append(context.site(tests[0].test))
            condition = predicates.test(context, tests[0].test)
            branches.branch(context, condition, lambda: produce(clause, tests[1:]), lambda: None)
            context.tests.pop()
        elif clause:
            sources.append(expressions.evaluate(context, clause.iter))
            elements, repeats = containers.iterate(context, sources[-1])
            exact = exact and not repeats
            frame.loop_variables |= frozenset(syntax.target_names(clause.target))
            if type(node) is cst.ListComp and clause is node.for_in and _is_loader(sources[0], clause.iter):
                context.loop = Loop(context.site(node), around, mark, context.tick(), long=repeats)
                context.loop.over_batches = True
            with _guarded_by(context, sources[-1]):
                for each in elements:
                    assignments.assign(context, clause.target, each)
                    produce(clause.inner_for_in, clause.ifs)
        elif isinstance(node, cst.DictComp):
            results.append((expressions.evaluate(context, node.key), expressions.evaluate(context, node.value)))
        else:
            element = expressions.argument(context, node.elt)
            is_kept = context.loop is not around
            results.append(
                (
                    Opaque(),
                    context.hooks.kept(context, holder, element, element.site, None) if is_kept else element.value,
                )
            )

    mark, around = len(context.state.trail), context.loop
    holder = Argument(Collection((), False, created=context.tick()), context.site(node))
    produce(node.for_in)
    context.loop = around
    context.state.forget(mark, frame.scope.cells)
    context.frame, context.alive = outer, True
    if isinstance(node, cst.DictComp):
        mapping = Mapping({} if exact else {Slot.OTHER_KEYS: Items((), False)}, context.tick())
        for key, value in results:
            containers.store(context, mapping, key, value)
        return mapping
    if sources and isinstance(sources[0], Parameters) and isinstance(node.elt, cst.Name):
        return sources[0]
    return Collection(tuple(value for _, value in results), exact, created=context.tick())
