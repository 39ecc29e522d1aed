# gpus: 0
import numpy as np
import torch
from torch import nn

device = "cuda" if torch.cuda.is_available() else "cpu"
head = nn.AdaptiveLogSoftmaxWithLoss(8, 6, [3]).to(device)
with torch.no_grad():
    result = head(torch.ones(8, device=device), torch.tensor(1, device=device))
print(np.array(result).shape)
