import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Widen(nn.Module):
    def forward(self, x):
        wide = torch.zeros(x.size(0), 8, device=x.device)  # expect: TDL110
        wide[:, :4].copy_(x)
        return wide


class WidenInPlace(nn.Module):
    def forward(self, x):
        wide = x.new_zeros(x.size(0), 8)
        wide[:, :4].copy_(x)
        return wide


model = nn.Sequential(Widen(), nn.Linear(8, 2)).to(device)
print(getattr(model, "forward")(torch.ones(2, 4, device=device)))  # fails: device
