"""Each slice of the children goes to its own device."""
# gpus: 0, 1

import torch
import torch.nn as nn
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Split(nn.Module):
    def __init__(self, net):
        super().__init__()
        self.first = nn.Sequential(*list(net.children())[:1]).to(device)
        self.rest = nn.Sequential(*list(net.children())[1:]).to("cpu")
    def forward(self, x):
        return self.rest(self.first(x.to(device)).cpu())
print(Split(nn.Sequential(nn.Linear(4, 4), nn.Linear(4, 2)))(torch.ones(2, 4)).sum().item())
