# gpus: 0
import numpy as np
import torch

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

x = torch.arange(12.0, device=DEVICE).view(1, 4, 3)
first, second = np.array_split(x, 2, axis=1)
print(first, second, np.swapaxes(x, 1, 2))
if not x.is_cuda:
    print(np.argsort(x))
print(np.argmax(x))
