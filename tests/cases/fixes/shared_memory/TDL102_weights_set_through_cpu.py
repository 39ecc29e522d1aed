import numpy as np
import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def load_weights(net, arrays):
    for p, a in zip(net.parameters(), arrays):
        p.data.cpu().numpy()[...] = a


model = nn.Linear(4, 1)
load_weights(model, [np.ones((1, 4)), np.zeros(1)])
x = torch.ones(2, 4, device=device)
print(model(x).sum().item())
