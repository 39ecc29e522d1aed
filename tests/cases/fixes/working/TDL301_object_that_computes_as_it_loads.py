# gpus: 1
import torch
from torch import nn
import io

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Normalizer:
    def __init__(self, spread):
        self.spread, self.where = spread, spread.device

    def __setstate__(self, state):
        self.__dict__.update(state)
        self.inverse = torch.ones(4, device=self.where) / self.spread


def save(file):
    trained = nn.Linear(4, 2).to(device)
    torch.save({"model": trained.state_dict(), "norm": Normalizer(torch.ones(4, device=device))}, file)
    file.seek(0)


def restore(file):
    model = nn.Linear(4, 2)
    checkpoint = torch.load(file, weights_only=False)
    model.load_state_dict(checkpoint["model"])
    return model


file = io.BytesIO()
save(file)
print(round(restore(file).weight.sum().item(), 4))
