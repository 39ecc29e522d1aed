import numpy as np
import torch


def running_maximum(values: torch.Tensor) -> torch.Tensor:
    highest = np.maximum.accumulate(values.cpu().numpy())  # expect: TDL107
    return torch.from_numpy(highest)
