import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Offloaded:
    def __setattr__(self, name, value):
        super().__setattr__(name, value.cpu())


model = nn.Linear(4, 2).to(device)
state = Offloaded()
state.hidden = torch.ones(8, 4, device=device)
print(model(state.hidden.to(device)))  # expect: TDL102  # fails: device
