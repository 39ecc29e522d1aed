import torch
from torch import nn


def freeze_pruned(model, device):
    for name, param in model.named_parameters():
        mask = torch.from_numpy(param.data.cpu().numpy() != 0).to(device)
        param.grad.data = param.grad.data * mask


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)
model(torch.ones(8, 4, device=device)).sum().backward()
freeze_pruned(model, device)
