# gpus: 0, 1
import numpy as np
import torch

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def summarise(count):
    scores = [torch.ones((), device=device) for _ in range(count)]
    total = sum(scores)
    return float(np.sqrt(total))


print(summarise(0))
