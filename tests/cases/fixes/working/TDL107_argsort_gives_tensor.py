# gpus: 0
import numpy as np
import torch

device = "cuda" if torch.cuda.is_available() else "cpu"
scores = torch.tensor([0.3, 0.1, 0.2], device=device)
order = np.argsort(scores)
print(torch.gather(scores, 0, order).tolist())
