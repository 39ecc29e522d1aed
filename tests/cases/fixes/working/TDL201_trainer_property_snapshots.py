# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Trainer:
    def __init__(self, model):
        self.model = model

    @property
    def groups(self):
        self.initial = [p.detach().clone() for p in self.model.parameters()]
        return [{"params": self.model.parameters()}]

    def setup(self, device):
        self.optimizer = torch.optim.SGD(self.model.parameters(), lr=0.1)
        self.auxiliary = torch.optim.SGD(self.groups, lr=0.01)
        self.model.to(device)


trainer = Trainer(nn.Linear(2, 1))
trainer.setup(device)
print(trainer.initial[0].numpy())
