import numpy as np
import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)


def prune(layer, threshold):
    weight = layer.weight.data
    w = weight.numpy()
    w[np.abs(w) < threshold] = 0


prune(model, 0.3)
print(model(torch.ones(1, 4, device=device)).sum().item())
