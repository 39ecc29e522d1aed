from torch import nn

class LastValue(nn.Module):
    def forward(self, x):
        return x[:, -1:].expand(-1, 3)
def build(name):
    if name == "last":
        return LastValue()
    return nn.Linear(3, 3)
