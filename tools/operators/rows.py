"""Derives an operator's row of the table from what the operator does on the oracle."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import torch

from tests.execution.oracle import machine
from tests.execution.oracle.outcome import Verdict

from .placement import (
    CPU,
    CPU_SCALAR,
    EXEMPTS_SCALARS,
    GPU,
    GPU_SCALAR,
    SECOND_GPU,
    STRICT,
    Trial,
    common_devices,
    gpus_needed,
    try_places,
)
from .samples import Call, opinfo, opinfos_of, tensors_in, working_calls
from .signatures import Operator

# (where one operand is, where all the others are)
MIXES = (
    (CPU, GPU),
    (GPU, CPU),
    (SECOND_GPU, GPU),
    (CPU_SCALAR, GPU),
    (CPU_SCALAR, GPU_SCALAR),
    (GPU_SCALAR, CPU),
    (GPU, CPU_SCALAR),
)
KEEP_THE_SHAPE = {"clone", "contiguous", "detach", "detach_", "requires_grad_"}


def row(operator: Operator) -> str | None:
    """None for what returns no tensor, or returns one elsewhere than its operands are."""
    calls = working_calls(operator)
    results = [call.run(call.copies()) for call in calls]
    first = first_operand(operator, calls)
    if first is None or not returns_tensors(operator, results):
        return None
    for call in calls[:1]:
        if try_places(call, dict.fromkeys(call.owners, GPU)).result_devices - {GPU.device}:
            return None
    classes = operand_classes(first, calls)
    if classes is None:
        return None
    traits = [result_kind(operator, results)]
    if is_pointwise(operator, calls, results):
        traits.append("pointwise")
    if calls and all(map(drops_the_graph, [call for call in calls if "out" not in call.owners.values()])):
        traits.append("nograd")
    return f"{spell_parameters(operator, classes)} -> {' '.join(traits)}"


def first_operand(operator: Operator, calls: list[Call]) -> str | None:
    seen = {name for call in calls for name in call.owners.values()}
    return next((p.name for p in operator.parameters if p.name in seen or "Tensor" in p.kind), None)


def returns_tensors(operator: Operator, results: list[Any]) -> bool:
    if results:
        return all(map(tensors_in, results))
    declared = str(getattr(operator.function, "__annotations__", {}).get("return"))
    return "Tensor" in declared or any(overload.returns_tensors for overload in operator.overloads)


def mixed_trials(calls: list[Call]) -> Iterator[tuple[str, Trial]]:
    """Each trial, with the parameter of the operand that was apart from the others."""
    mixes = [mix for mix in MIXES if gpus_needed(mix) <= machine.gpu_count()]
    for call in calls:
        for odd, name in call.owners.items() if len(call.owners) > 1 else ():
            for apart, others in mixes:
                yield name, try_places(call, {**dict.fromkeys(call.owners, others), odd: apart})


def operand_classes(first: str, calls: list[Call]) -> dict[str, str] | None:
    """Strict where a device error was seen, then weakened until no mix that ran is predicted to fail."""
    trials = list(mixed_trials(calls))
    classes = {name: STRICT for name, trial in trials if trial.verdict is Verdict.DEVICE_ERROR} | {first: STRICT}
    ran = [(name, trial) for name, trial in trials if trial.verdict is Verdict.RAN]
    # What the first operand tolerates is settled last, since one of the others may explain it.
    for odd, trial in sorted(ran, key=lambda each: each[0] == first):
        if len(common_devices(classes, trial)) < 2:
            continue
        scalars = {name: EXEMPTS_SCALARS for name, place in trial.operands if place == CPU_SCALAR and name in classes}
        if len(common_devices(classes | scalars, trial)) < 2:
            classes |= scalars
            continue
        for name in {odd} - {first} or {name for name, _ in trial.operands} - {first}:
            classes.pop(name, None)
        if len(common_devices(classes, trial)) > 1 and odd == first:
            return None  # a list whose members may each be anywhere
    for call in calls:
        if try_places(call, dict.fromkeys(call.owners, GPU)).verdict is Verdict.DEVICE_ERROR:
            classes = {
                name: kind for name, kind in classes.items() if name == first or name not in call.owners.values()
            }
    return classes


def result_kind(operator: Operator, results: list[Any]) -> str:
    if any(parameter.name == "return_indices" for parameter in operator.parameters):
        return "tuple" if operator.key.endswith("_with_indices") else "tensor"  # as the flag's default has it
    overloads = [overload for overload in operator.overloads if overload.returns_tensors]
    if results and any(map(torch.is_tensor, results)) and not all(overload.returns_tuple for overload in overloads):
        with_dim = [overload for overload in overloads if any(argument.name == "dim" for argument in overload.inputs)]
        return "either" if any(overload.returns_tuple for overload in with_dim) else "tensor"
    if results:
        return "tensor" if any(map(torch.is_tensor, results)) else "tuple"
    return "tuple" if overloads and all(overload.returns_tuple for overload in overloads) else "tensor"


def is_pointwise(operator: Operator, calls: list[Call], results: list[Any]) -> bool:
    claimed = (
        any(overload.is_pointwise for overload in operator.overloads)
        or any(isinstance(info, opinfo.UnaryUfuncInfo | opinfo.BinaryUfuncInfo) for info in opinfos_of(operator))
        or operator.function.__name__ in KEEP_THE_SHAPE
    )
    return claimed and all(map(has_broadcast_shape, calls, results))


def has_broadcast_shape(call: Call, result: Any) -> bool:
    try:
        shape = torch.broadcast_shapes(*(tensor.shape for tensor in call.copies().values()))
    except RuntimeError:
        return False
    return torch.is_tensor(result) and result.shape == shape


def drops_the_graph(call: Call) -> bool:
    tensors = {
        index: tensor.requires_grad_().clone() if tensor.is_floating_point() or tensor.is_complex() else tensor
        for index, tensor in call.copies().items()
    }
    try:
        return not any(tensor.requires_grad for tensor in tensors_in(call.run(tensors)))
    except RuntimeError:
        return False


def spell_parameters(operator: Operator, classes: dict[str, str]) -> str:
    def spell(name: str) -> str:
        return f"{name}:{classes[name]}" if name in classes else name

    positional = [parameter for parameter in operator.parameters if not parameter.keyword_only]
    while positional and positional[-1].name not in classes:
        positional.pop()
    words = ["*" * parameter.variadic + spell(parameter.name) for parameter in positional]
    # `out` may also be positional, as in normalize; then it is already among the words.
    keywords = [spell(p.name) for p in operator.parameters if p.keyword_only and p.name in classes]
    return " ".join([*words, "*", *keywords] if keywords else words)
