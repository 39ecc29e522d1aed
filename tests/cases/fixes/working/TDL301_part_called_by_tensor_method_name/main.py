# gpus: 0, 1
import torch
from torch import nn

from network import Net, restore

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Centre(nn.Module):
    def get_extra_state(self):
        return torch.ones(2, device=device)

    def set_extra_state(self, state):
        self.centre = state

    def norm(self, x):
        return x - self.centre


torch.save(Net(Centre()).state_dict(), "model.pt")
print(restore("model.pt", Centre()).to(device)(torch.ones(1, 2, device=device)).tolist())
