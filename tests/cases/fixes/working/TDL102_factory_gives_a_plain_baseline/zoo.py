from torch import nn

class Persistence:
    def __call__(self, x):
        return x[:, -1:]
def build(name):
    if name == "persistence":
        return Persistence()
    return nn.Linear(3, 1)
