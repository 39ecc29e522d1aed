"""Evaluate a call's arguments and send it to whatever models the callee."""

from __future__ import annotations

import libcst as cst

from torchdevlint.analysis import (
    attributes,
    branches,
    classes,
    containers,
    escapes,
    expressions,
    functions,
    guards,
    joins,
    library_calls,
    library_objects,
    methods,
    modules,
    process,
    unknown_calls,
)
from torchdevlint.analysis.context import Context
from torchdevlint.analysis.definitions import Bound, ClassValue, Function, Method, Record
from torchdevlint.domain.values import (
    Argument,
    Call,
    Collection,
    Either,
    External,
    Instance,
    Items,
    Mapping,
    Opaque,
    Partial,
    Species,
    Value,
)
from torchdevlint.semantics import cuda
from torchdevlint.source import syntax


def evaluate_call(context: Context, node: cst.Call) -> Value:
    function = node.func
    if type(function) is cst.Attribute:
        owner = expressions.evaluate(context, function.value)
        callee = attributes.load(context, owner, function.attr.value, function, called=True)
    else:
        callee = expressions.evaluate(context, function)
    call = Call(context.site(node), [])
    for part in node.args:
        found = expressions.argument(context, part.value)
        if part.keyword:
            call.keywords[part.keyword.value] = found
        elif part.star == "*":
            _spread(context, call, found)
        elif part.star:
            _spread_keywords(context, call, found)
        elif call.more_positional:
            call.keywords[f"*{len(call.keywords)}"] = found
        else:
            call.positional.append(found)
    if (
        type(callee) is not External
        and context.signs.mention("cuda", ".load(", "pin_memory")
        and (name := syntax.last_name(function))
    ):
        _record_caller(context, name)
    if type(callee) is External and callee.name in cuda.DEPRECATED:
        process.note_deprecated_call(context, callee.name, call)
    return invoke(context, callee, call)


def _record_caller(context: Context, name: str) -> None:
    activation = context.frame.activation
    if activation.call is None and name in context.signs.defined_names:
        context.survey.callers.setdefault(name, []).append((guards.is_guarded(context), activation.name))


def _spread(context: Context, call: Call, found: Argument) -> None:
    items = containers.content(context, found.value)
    if items.exact and not call.more_positional:
        call.positional += (Argument(value, found.site) for value in items.values)
    else:
        call.more_positional = True
        call.keywords[f"*{len(call.keywords)}"] = Argument(Collection(items.values, False), found.site)


def _spread_keywords(context: Context, call: Call, found: Argument) -> None:
    value = joins.narrow(found.value)
    if type(value) is not Mapping:
        call.more_keywords = True
        call.keywords[f"**{len(call.keywords)}"] = found
        return
    for key, held in value.cells.items():
        if type(held) is Items:
            call.more_keywords = True
            call.keywords[f"**{len(call.keywords)}"] = Argument(Collection(held.values, False), found.site)
        else:
            call.keywords[str(key)] = Argument(held, found.site)


def invoke(context: Context, callee: Value, call: Call) -> Value:
    if type(callee) is External:
        call.name = callee.name
        return library_calls.call(context, call)
    if type(callee) is Method:
        call.name = callee.name
        return methods.call(context, callee.receiver, call)
    if type(callee) is Bound:
        return functions.call(context, callee.function, call, callee.receiver)
    if type(callee) is Function:
        return functions.call(context, callee, call)
    if type(callee) is Instance:
        return _call_instance(context, callee, call)
    if type(callee) is ClassValue:
        return classes.instantiate(context, callee, call)
    if type(callee) is Record:
        return classes.record(context, callee.fields, call)
    if type(callee) is Partial:
        bound = call.with_positional([*callee.call.positional, *call.positional])
        bound.keywords = {**callee.call.keywords, **call.keywords}
        bound.more_keywords |= callee.call.more_keywords
        bound.more_positional |= callee.call.more_positional
        return invoke(context, callee.callee, bound)
    if type(callee) is Either:
        return _call_either(context, callee, call)
    return unknown_calls.call_value(context, callee, call)


def _call_either(context: Context, callee: Either, call: Call) -> Value:
    narrowed = joins.narrow(joins.resolve(callee, context.state.facts))
    if type(narrowed) is not Either:
        return invoke(context, narrowed, call)
    context.reading_either += 1
    result = branches.choose(
        context,
        narrowed.condition,
        lambda: invoke(context, narrowed.then, call),
        lambda: invoke(context, narrowed.otherwise, call),
    )
    context.reading_either -= 1
    return result


def _call_instance(context: Context, callee: Instance, call: Call) -> Value:
    if callee.is_module:
        return modules.run_forward(context, callee, call)
    if callee.species is Species.TOKENIZER:
        return unknown_calls.tokenize(context, call, "")
    if callee.species is Species.TO_TENSOR:
        return library_objects.decoded(context, call)
    if callee.cls:
        lineage = classes.lineage(context, callee.cls)
        is_function = "torch.autograd.Function" in lineage.libraries  # the old style, which is called like a module
        if method := lineage.method("__call__") or (lineage.method("forward") if is_function else None):
            return functions.call(context, method, call, callee)
    escapes.escape_arguments(context, call)
    return Opaque()
