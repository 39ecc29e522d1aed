"""The public operators of torch and their Python parameters."""

from __future__ import annotations

import inspect
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

import torch

from tests.execution.oracle.native_functions import entries

NAMESPACES = {
    "torch": torch,
    "Tensor": torch.Tensor,
    "torch.nn.functional": torch.nn.functional,
    "torch.nn.init": torch.nn.init,
    "torch.linalg": torch.linalg,
    "torch.fft": torch.fft,
    "torch.special": torch.special,
}
# Transfers and constructors, whose result is not simply where the operands are: the analysis knows each by name.
KNOWN_BY_NAME = re.compile(
    r"to|cpu|cuda|xpu|ipu|mtia|type|type_as|new(_.*)?|.*_like|copy_|module_load|pin_memory|to_mkldnn|as_subclass"
    r"|tensor|as_tensor|asarray|normal|sparse_\w+_tensor|from_numpy|from_dlpack|frombuffer"
)
NOT_OPERATORS = {"Tensor.index"}  # belongs to first-class dimensions, and never returns on a 0-dim tensor
OPERATOR_MODULES = {"torch.functional", "torch._lowrank", "torch._lobpcg"}


class Parameter(NamedTuple):
    name: str
    keyword_only: bool = False
    variadic: bool = False
    kind: str = ""  # the type in the schema, or the annotation
    required: bool = True


class Operator(NamedTuple):
    key: str
    function: Callable[..., Any]
    parameters: tuple[Parameter, ...]
    overloads: tuple[Overload, ...]


class Overload(NamedTuple):
    schema: torch.FunctionSchema
    is_pointwise: bool

    @property
    def inputs(self) -> list[torch.Argument]:
        return [argument for argument in self.schema.arguments if not argument.is_out]

    @property
    def tensor_count(self) -> int:
        return sum("Tensor" in str(argument.type) for argument in self.inputs)

    @property
    def returns_tensors(self) -> bool:
        return any("Tensor" in str(result.type) for result in self.schema.returns)

    @property
    def returns_tuple(self) -> bool:
        return [str(result.type) for result in self.schema.returns] != ["Tensor"]


@cache
def overloads_by_name() -> dict[str, list[Overload]]:
    found = defaultdict(list)
    for name, entry in entries().items():
        schema = torch._C.parse_schema(entry.splitlines()[0])
        found[name.partition(".")[0]].append(Overload(schema, bool(re.search(r"tags:.*pointwise", entry))))
    return dict(found)


def public_functions() -> Iterator[tuple[str, Callable[..., Any], list[Overload]]]:
    for prefix, namespace in NAMESPACES.items():
        for name in dir(namespace):
            if name.startswith("_") or KNOWN_BY_NAME.fullmatch(name):
                continue
            if inspect.isroutine(function := getattr(namespace, name)):
                is_namesake = namespace is torch.nn.init  # init.eye is not torch.eye
                yield (
                    f"{prefix}.{name}",
                    function,
                    [] if is_namesake else overloads_by_name().get(function.__name__, []),
                )


def factories() -> set[str]:
    return {
        key
        for key, _, overloads in public_functions()
        for overload in overloads
        if not overload.tensor_count and any(argument.name == "device" for argument in overload.inputs)
    }


def operators() -> Iterator[Operator]:
    """Everything that may take a tensor and return one; probing weeds out the rest."""
    made_from_nothing = factories()
    for key, function, overloads in public_functions():
        is_method = key.startswith("Tensor.")
        if key in made_from_nothing or key in NOT_OPERATORS:
            continue
        if inspect.isfunction(function):
            if key.count(".") == 1 and not is_method and function.__module__ not in OPERATOR_MODULES:
                continue
            parameters = python_parameters(function)
        elif overloads:
            parameters = schema_parameters(overloads, is_method)
        else:
            parameters = (Parameter("self", kind="Tensor"),) if is_method else ()
        if parameters:
            yield Operator(key, function, parameters, tuple(overloads))


def python_parameters(function: Callable[..., Any]) -> tuple[Parameter, ...]:
    if function.__name__ == "einsum":  # declared as *args
        return Parameter("equation"), Parameter("operands", variadic=True, kind="Tensor")
    # Functions that dispatch on a flag, such as return_indices, hide their signature in a closure.
    while inner := inspect.getclosurevars(function).nonlocals.get("if_false"):
        function = inner
    return tuple(
        Parameter(
            parameter.name,
            parameter.kind is parameter.KEYWORD_ONLY,
            parameter.kind is parameter.VAR_POSITIONAL,
            "Tensor" if parameter.name in ("self", "input", "tensor") else annotation_of(parameter),
            parameter.default is parameter.empty,
        )
        for parameter in inspect.signature(function).parameters.values()
        if parameter.kind is not parameter.VAR_KEYWORD
    )


def annotation_of(parameter: inspect.Parameter) -> str:
    return getattr(parameter.annotation, "__name__", str(parameter.annotation))


def schema_parameters(overloads: list[Overload], is_method: bool) -> tuple[Parameter, ...]:
    """Those of the overload with the most tensors: a class applies only where a tensor is really passed."""
    richest = max(overloads, key=lambda overload: overload.tensor_count)
    if not richest.tensor_count or any(argument.name == "device" for argument in richest.inputs):
        return ()
    parameters = [
        Parameter(
            argument.name, argument.kwarg_only, kind=str(argument.type), required=not argument.has_default_value()
        )
        for argument in richest.inputs
    ]
    if is_method:
        return tuple(sorted(parameters, key=lambda parameter: parameter.name != "self"))
    if any(argument.is_out for overload in overloads for argument in overload.schema.arguments):
        parameters.append(Parameter("out", keyword_only=True, required=False))
    return tuple(
        parameter._replace(name="input") if parameter.name == "self" else parameter for parameter in parameters
    )
