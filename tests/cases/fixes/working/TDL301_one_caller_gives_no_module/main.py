# gpus: 0, 1
import torch
from torch import nn

from saving import resume


class Average:
    def load_state_dict(self, state):
        self.bias = state["bias"]


torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(2, 1).to(device)
vars(torch)["save"]({"model": model.state_dict()}, "last.pt")
average = Average()
resume(model, "last.pt")
resume(average, "last.pt")
print(average.bias.device)
