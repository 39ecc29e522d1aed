# gpus: 0
import numpy as np
import torch

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

x = torch.arange(3.0, device=DEVICE)
weights = np.exp(x)
print((weights * x).tolist())
