# gpus: 0, 1
import torch
from ckpt import attach
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(2, 1).to(device)
data = [(torch.randn(3, 2).to(device), torch.randn(3, 1).to(device)) for _ in range(3)]


class Holder:
    @property
    def state(self):
        return self._state

    @state.setter
    def state(self, value):
        self._state = value

    def mean(self):
        return self._state["mean"]


vars(torch)["save"]({"model": model.state_dict(), "mean": torch.ones(2, device=device)}, "c.pt")
h = Holder()
attach(h, "c.pt")
model.load_state_dict(h.state["model"])
print(h.mean() + data[0][0])
