# gpus: 0, 1
import numpy as np
import torch

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def report(evaluate):
    score = torch.ones(3, device=device).mean() if evaluate else 0.0
    return float(np.exp(score))


print(report(False))
