# gpus: 0, 1
import torch
from torch import nn

from network import restore

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Centre(nn.Module):
    def get_extra_state(self):
        return torch.ones(2, device=device)

    def set_extra_state(self, state):
        self.centre = state

    def forward(self, x):
        return x - self.centre


torch.save(nn.ModuleDict({"stem": Centre()}).state_dict(), "model.pt")
print(restore("model.pt", {"stem": Centre()})["stem"](torch.ones(1, 2, device=device)).tolist())
