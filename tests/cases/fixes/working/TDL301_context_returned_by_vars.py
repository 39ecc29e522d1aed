# gpus: 0, 1
from types import SimpleNamespace

import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def save(path):
    weights = nn.Linear(2, 1).state_dict()
    torch.save({"model": weights, "mean": torch.ones(2, device=device)}, path)


def setup(path):
    checkpoint = torch.load(path)
    model = nn.Linear(2, 1)
    model.load_state_dict(checkpoint["model"])
    model.to(device)
    return SimpleNamespace(**vars())


save("run.pt")
run = setup("run.pt")
print(run.model(torch.ones(1, 2, device=device) - run.checkpoint["mean"]).tolist())
