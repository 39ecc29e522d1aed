from dataclasses import dataclass, field

import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


@dataclass
class Statistics:
    mean: torch.Tensor = field(default_factory=lambda: torch.zeros(4))
    spread: torch.Tensor = field(default_factory=lambda: torch.ones(4, device=device))


statistics = Statistics()
batch = torch.ones(8, 4, device=device)
print((batch - statistics.mean.to(batch.device)) / statistics.spread)  # expect: TDL102  # fails: device
