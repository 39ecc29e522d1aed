# gpus: 0
import numpy as np
import torch

device = "cuda" if torch.cuda.is_available() else "cpu"
labels = torch.tensor([3, 1, 2], device=device)
table = torch.unique(labels, True, True)
print(np.array(table).tolist())
