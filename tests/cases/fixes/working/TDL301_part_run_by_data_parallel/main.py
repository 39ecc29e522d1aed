# gpus: 1
import torch
from torch import nn

from network import Generator, restore

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Centre(nn.Module):
    def get_extra_state(self):
        return torch.ones(2, device=device)

    def set_extra_state(self, state):
        self.centre = state

    def forward(self, x):
        return x - self.centre


torch.save(Generator(Centre()).state_dict(), "model.pt")
print(restore("model.pt", Centre()).cuda()(torch.ones(1, 2, device="cuda")).tolist())
