# gpus: 0
import numpy as np
import torch
import torch.nn.functional as F
from judge import score
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(2, 1).to(device)
data = [(torch.randn(3, 2).to(device), torch.randn(3, 1).to(device)) for _ in range(3)]


def mae(a, b):
    return float(np.abs((a - b).tolist()).mean())


for name, fn in dict(mse=F.mse_loss, mae=mae).items():
    print(score(model, data, fn))
