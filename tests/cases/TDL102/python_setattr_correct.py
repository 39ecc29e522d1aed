import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class OnDevice:
    def __setattr__(self, name, value):
        super().__setattr__(name, value.to(device))


model = nn.Linear(4, 2).to(device)
state = OnDevice()
state.hidden = torch.ones(8, 4)
state.hidden  # reveal: Tensor(chosen)
print(model(state.hidden))
