import torch
from torch import nn


def restore(path, stages):
    model = nn.ModuleDict(stages)
    model.load_state_dict(torch.load(path))
    return model
