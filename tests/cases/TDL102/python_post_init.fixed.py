from dataclasses import dataclass

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


@dataclass
class Batch:
    features: torch.Tensor
    targets: torch.Tensor

    def __post_init__(self):
        self.features = self.features.to(device)


model = nn.Linear(4, 2).to(device)
batch = Batch(torch.ones(8, 4), torch.ones(8, 2, device=device))
print(model(batch.features) - batch.targets)  # expect: TDL102  # fails: device
