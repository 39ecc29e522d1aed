import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
net = nn.Linear(4, 1).to(device)


def fill(arr):
    arr[:] = 1


x = torch.zeros(2, 4)
fill(x.cpu().numpy())
print(net(x).sum().item())
