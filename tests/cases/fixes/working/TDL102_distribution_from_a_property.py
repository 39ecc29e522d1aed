# gpus: 0
import torch
import torch.distributions as D
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Flow(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("center", torch.zeros(2))

    @property
    def base(self):
        return D.Normal(self.center, 1.0)


def density(model):
    points = torch.ones(3, 2)
    return model.base.log_prob(points)


print(density(Flow().to(device)).shape)
