# gpus: 0
import torch
from lib import Net


def undo(net, out):
    return out / getattr(net, "scale")


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
net = Net().to(device)
print(undo(net, net(torch.ones(2, 3, device=device))).tolist())
