import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


@torch.jit.script
def positions(x):
    return torch.arange(x.size(1), device=x.device)


class Net(nn.Module):
    def forward(self, x):
        return x + positions(x)


torch.jit.trace(Net(), torch.ones(2, 4, device=device)).save("net.pt")
print(torch.jit.load("net.pt", map_location="cpu")(torch.ones(2, 4)))
