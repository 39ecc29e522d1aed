"""The tables that safe fixes rest on, against torch itself."""

import inspect
import re
from operator import attrgetter

import numpy as np
import pytest
import torch
from torch import nn

from torchdevlint.semantics import guarantees, layers

MATRIX = torch.ones(2, 2)
FURTHER_ARGUMENTS = {
    **dict.fromkeys(["softmax", "log_softmax", "unsqueeze", "cumsum", "clamp", "full_like"], (0,)),
    "reshape": ((-1,),),
    "transpose": (0, 1),
    "gather": (0, torch.zeros(2, 2, dtype=torch.long)),
}


def function(name):
    return attrgetter(name.removeprefix("torch."))(torch)


@pytest.mark.parametrize("name", sorted(guarantees.TAKE_A_TENSOR))
def test_function_takes_nothing_but_a_tensor(name):
    further = FURTHER_ARGUMENTS.get(name.rpartition(".")[2], ())
    assert torch.is_tensor(function(name)(MATRIX, *further))
    for other in (0.5, None, MATRIX.tolist(), np.ones((2, 2))):
        with pytest.raises((TypeError, AttributeError)):
            function(name)(other, *further)


@pytest.mark.parametrize("name", sorted(guarantees.TAKE_TWO_BATCHES))
def test_function_takes_no_scalar(name):
    short = name.rpartition(".")[2].replace("_transpose", "")
    dims = {"bmm": 3, "outer": 1, "conv1d": 3, "conv2d": 4, "conv3d": 5}.get(short, 2)
    batch = torch.ones([2] * dims)
    assert function(name)(batch, batch).ndim
    for other in (0.5, torch.tensor(0.5), batch.numpy()):
        for pair in ((other, batch), (batch, other)):
            with pytest.raises((TypeError, RuntimeError, AttributeError, IndexError)):
                function(name)(*pair)


def public(names):
    return {name for name in names if not name.startswith(("_", "register_"))}


def test_attributes_of_any_module():
    assert public(dir(nn.Module())) == layers.MODULE_ATTRIBUTES - {"npu"}


@pytest.mark.parametrize("wrapper", [nn.DataParallel, nn.parallel.DistributedDataParallel])
def test_attributes_of_a_wrapper(wrapper):
    assigned = re.findall(r"self\.(\w+)(?:: [^=\n]+)? = ", inspect.getsource(wrapper))
    own = public([*dir(wrapper), *assigned]) - layers.MODULE_ATTRIBUTES
    assert own == layers.WRAPPER_ATTRIBUTES[f"torch.nn.{wrapper.__name__}"]


@pytest.mark.parametrize("container", layers.CONTAINER_METHODS)
def test_methods_of_a_container(container):
    assert public(dir(getattr(nn, container))) - layers.MODULE_ATTRIBUTES == layers.CONTAINER_METHODS[container]
