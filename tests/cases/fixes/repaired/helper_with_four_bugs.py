# gpus: 1
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fit(net, batches, device, start=None):
    if start:
        net.load_state_dict(torch.load(start))
    solver = torch.optim.Adagrad(net.parameters())
    net.to(device)
    curve = []
    for rows, wanted in batches:
        wanted.to(device)
        error = nn.functional.mse_loss(net(rows.to(device)), wanted)
        solver.zero_grad()
        error.backward()
        solver.step()
        curve.append(error)
    return curve


curve = fit(nn.Linear(3, 1), DataLoader(TensorDataset(torch.ones(6, 3), torch.ones(6, 1)), 3), device)
assert not curve[0].requires_grad
