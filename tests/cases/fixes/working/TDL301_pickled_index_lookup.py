# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Gallery:
    def __init__(self, features):
        self.features = features

    def get(self, query):
        return (self.features @ query).argmax()


def identify(path, x):
    checkpoint = torch.load(path, weights_only=False)
    model = nn.Linear(2, 2).to(device)
    model.load_state_dict(checkpoint["model"])
    return int(checkpoint["gallery"].get(model(x)))


torch.save({"model": nn.Linear(2, 2).state_dict(), "gallery": Gallery(torch.eye(2, device=device))}, "run.pt")
print(identify("run.pt", torch.ones(2, device=device)))
