# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)


class Trainer:
    def __init__(self, gpu):
        self.model = nn.Linear(2, 2)
        self.optimizer = torch.optim.SGD(self.model.parameters(), lr=0.1)
        self.gpu = int(gpu)
        self.model.to(self.device)

    @property
    def device(self):
        return torch.device("cuda", self.gpu) if torch.cuda.is_available() else torch.device("cpu")


trainer = Trainer("0")
print(trainer.model(torch.ones(1, 2, device=trainer.device)).tolist())
