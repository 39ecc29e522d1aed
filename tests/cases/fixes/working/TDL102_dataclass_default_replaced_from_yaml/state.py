import torch
from dataclasses import dataclass


@dataclass
class Stats:
    mean: torch.Tensor = torch.zeros(4)
