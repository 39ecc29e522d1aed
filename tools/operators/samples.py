"""Calls of each operator that work on the CPU, mostly from torch's own OpInfo database."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any, NamedTuple
from unittest import mock

import torch
from torch.utils import _pytree as pytree

from .signatures import Operator

# On import, OpInfo asks any GPU for its properties, which the pretend ones lack. Only CPU samples are needed.
with mock.patch("torch.cuda.is_available", return_value=False):
    from torch.testing._internal.common_methods_invocations import op_db
    from torch.testing._internal.opinfo import core as opinfo

DTYPES = (torch.float32, torch.complex64, torch.int64, torch.bool)
SAMPLES_READ = 40
SAMPLES_OF_A_KIND = 2

Arguments = tuple[Sequence[Any], dict[str, Any]]

# OpInfo's generators look up the calling test case to seed each sample, which is slow and finds none here.
opinfo.TrackedInputIter = lambda samples, *_, **__: samples


class Call(NamedTuple):
    operator: Operator
    leaves: list[Any]  # the flattened arguments
    structure: pytree.TreeSpec
    owners: dict[int, str]  # the parameter to which each tensor among the leaves belongs

    def run(self, tensors: dict[int, torch.Tensor]) -> Any:
        leaves = [tensors.get(index, leaf) for index, leaf in enumerate(self.leaves)]
        args, kwargs = pytree.tree_unflatten(leaves, self.structure)
        return self.operator.function(*args, **kwargs)

    def copies(self) -> dict[int, torch.Tensor]:
        return {index: self.leaves[index].detach().clone() for index in self.owners}


def tensors_in(value: Any) -> list[torch.Tensor]:
    return [leaf for leaf in pytree.tree_leaves(value) if torch.is_tensor(leaf)]


def bind(operator: Operator, args: Sequence[Any], kwargs: dict[str, Any]) -> Call:
    positional = [parameter for parameter in operator.parameters if not parameter.keyword_only]
    names = [parameter.name for parameter in positional]
    names += [names[-1] if positional[-1].variadic else "?"] * len(args)
    named = [*zip(names, args, strict=False), *kwargs.items()]
    owner_of_leaf = [name for name, value in named for _ in pytree.tree_leaves(value)]
    leaves, structure = pytree.tree_flatten((list(args), kwargs))
    owners = {index: owner_of_leaf[index] for index, leaf in enumerate(leaves) if torch.is_tensor(leaf)}
    return Call(operator, leaves, structure, owners)


@cache
def opinfos_by_name() -> dict[str, list[opinfo.OpInfo]]:
    found = defaultdict(list)
    for info in op_db:
        for name in (info.name, *(alias.name for alias in info.aliases)):
            found[name].append(info)
    return dict(found)


def opinfos_of(operator: Operator) -> list[opinfo.OpInfo]:
    name = operator.key.partition(".")[2]
    return opinfos_by_name().get(name) or opinfos_by_name().get(name.removesuffix("_"), [])


@cache
def opinfo_arguments(name: str) -> list[Arguments]:
    found: list[Arguments] = []
    for info in opinfos_by_name()[name]:
        torch.manual_seed(0)
        for dtype in [dtype for dtype in DTYPES if dtype in info.supported_dtypes("cpu")][:1]:
            samples = islice(info.sample_inputs("cpu", dtype), SAMPLES_READ)
            found += [((sample.input, *sample.args), sample.kwargs) for sample in samples]
    return found


def awkward_arguments(operator: Operator) -> list[Arguments]:
    """Spellings that OpInfo lacks, in which torch treats a tensor in another way than its schema suggests."""
    vector, index, mask = torch.ones(3), torch.tensor([0, 1, 2]), torch.tensor([True, False, True])
    matrix, lengths = torch.ones(3, 3), torch.tensor([2])
    bounds = [(vector, 0.0, torch.tensor(1.0)), (vector, torch.tensor(0.0), 1.0)]
    spellings: dict[str, list[tuple[Any, ...]]] = {
        "clamp": bounds,  # beside a number, a 0-dim bound is read as a number too
        "clip": bounds,
        "where": [(mask, vector, vector), (vector, mask, vector)],
        "einsum": [("...,...->...", vector, vector), ("ij,jk->ik", matrix, matrix)],
        "embedding": [(index, matrix), (matrix, index)],
        "meshgrid": [(vector, vector)],
        "repeat_interleave": [(vector, index), (vector, lengths)],
        "tensor_split": [(vector, lengths)],
        "index_put": [(vector, (index,), vector), (vector, (mask,), torch.ones(1))],
        "ctc_loss": [(torch.ones(4, 1, 3), torch.tensor([[1, 2]]), torch.tensor([4]), lengths)],
    }
    return [(args, {}) for args in spellings.get(operator.key.rpartition(".")[2].removesuffix("_"), [])]


def guessed_arguments(operator: Operator) -> Iterator[Arguments]:
    required = [parameter for parameter in operator.parameters if parameter.required and not parameter.keyword_only]
    for tensor in (torch.eye(3), torch.ones(3), torch.ones(3, 3, 3), torch.ones(3, dtype=torch.int64)):
        values = {"Tensor": tensor, "List[Tensor]": [tensor, tensor], "float": 0.5, "bool": False, "List[int]": [1]}
        yield [values.get(parameter.kind, 1) for parameter in required], {}


def working_calls(operator: Operator) -> list[Call]:
    """A few for each combination of tensor parameters, those without 0-dim operands first."""
    known = [arguments for name in {i.name: 0 for i in opinfos_of(operator)} for arguments in opinfo_arguments(name)]
    calls = select(operator, known) + select(operator, awkward_arguments(operator))
    calls = calls or select(operator, list(guessed_arguments(operator)))[:1]
    if calls and any(parameter.name == "out" for parameter in operator.parameters):
        args, kwargs = pytree.tree_unflatten(calls[0].leaves, calls[0].structure)
        result = calls[0].run(calls[0].copies())
        calls += select(operator, [(args, {**kwargs, "out": tuple(result) if isinstance(result, tuple) else result})])
    return calls


def select(operator: Operator, candidates: list[Arguments]) -> list[Call]:
    def is_usable(tensor: torch.Tensor) -> bool:
        return tensor.layout == torch.strided and not tensor.is_nested and tensor.numel() > 0

    usable = [each for each in candidates if tensors_in(each) and all(map(is_usable, tensors_in(each)))]
    chosen, taken = [], Counter[tuple[str, ...]]()
    for args, kwargs in sorted(usable, key=lambda each: sum(tensor.numel() == 1 for tensor in tensors_in(each))):
        call = bind(operator, args, kwargs)
        kind = tuple(call.owners.values())
        if taken[kind] < SAMPLES_OF_A_KIND and works(call):
            taken[kind] += 1
            chosen.append(call)
    return chosen


def works(call: Call) -> bool:
    try:
        call.run(call.copies())
    except Exception:
        return False
    return True
