import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Head(nn.Module):
    def forward(self, points, basis=None, offset=0):
        return points @ basis.t().to(points.device) + offset


def project(model):
    points, basis = torch.ones(8, 4).to(device), torch.ones(2, 4)
    return model(points, basis=basis)


def shift(model):
    points, offset = torch.ones(8, 4).to(device), torch.ones(2)
    return model(points, offset=offset)  # expect: TDL102
