from fractions import Fraction

import numpy as np
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def prepare(features, edges):
    if type(edges) is not torch.Tensor:
        features = torch.tensor(np.array(features))
    if isinstance(features, Fraction):
        features = np.asarray(features)
    return features


def evaluate(model, loader):
    for images, labels in loader:
        print(model(images.to(device)).cpu(), model(images.to(device)).device, labels.numpy())


class Lights:
    def __init__(self):
        self.ambient = np.ones(4, dtype="float32")

    def place(self, device):
        for name, value in self.__dict__.items():
            setattr(self, name, torch.tensor(value).to(device))


x, lights = torch.ones(4, device=device), Lights()
lights.place(device)
print(prepare(x, x), x + lights.ambient)
evaluate(abs, [(torch.ones(4), torch.ones(4))])
