# gpus: 0, 1
import numpy as np
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
scores = torch.ones(4, device=device)
scores  # reveal: Tensor(chosen)
print(scores.cpu().numpy(), scores.numpy(force=True), np.array(scores.tolist()), np.exp(scores.sum().item()))
print(np.zeros(scores.shape), torch.ones(4).numpy())
