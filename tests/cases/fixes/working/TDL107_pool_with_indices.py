# gpus: 0
import numpy as np
import torch
import torch.nn.functional as F

device = "cuda" if torch.cuda.is_available() else "cpu"
signal = torch.arange(8.0, device=device).view(1, 1, 8)
peaks = F.max_pool1d(signal, 2, return_indices=True)
print(np.array(peaks).tolist())
