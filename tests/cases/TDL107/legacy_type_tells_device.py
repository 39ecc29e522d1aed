import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def to_array(x):
    if isinstance(x, torch.cuda.FloatTensor):
        x = x.cpu()
    return x.numpy()


def shortcut(x):
    if isinstance(x, torch.FloatTensor):
        return x.numpy()
    return x.cpu().numpy()


output = nn.Identity()(torch.ones(4, device=device))
print(to_array(output), shortcut(output))
