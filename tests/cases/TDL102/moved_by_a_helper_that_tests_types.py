from collections.abc import Mapping

import torch
from torch import nn

device = torch.device("cuda")


def nested(thing):
    if isinstance(thing, Mapping):
        return {key: nested(value) for key, value in thing.items()}
    if isinstance(thing, (list, tuple)):
        return [nested(each) for each in thing]
    return thing.to(device)


def by_method(thing):
    return thing.to(device) if hasattr(thing, "to") else thing


def by_class(thing):
    if isinstance(thing, (nn.Module, torch.Tensor)):
        return thing.to(device)
    return thing


first, second, third = nn.Linear(4, 4), nn.Linear(4, 4), nn.Linear(4, 4)
nested(first)
by_method(second)
by_class(third)
print(third(second(first(by_method(torch.ones(2, 4))))))
