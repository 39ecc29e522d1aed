# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Trainer:
    def __init__(self):
        self.model = nn.Linear(4, 1)

    def train(self, x):
        return self.model(x).sum().item()


engine = Trainer()
print(engine.train(torch.ones(2, 4).to(device)))
