# not run: the library is made up
import torch
from meshes import Mesh
from torch import nn


class Body(nn.Module):
    def forward(self, pose):
        return Mesh(points=pose * 2)


def to_gpu(model):
    return model.cuda()


def joints():
    points = Body()(torch.ones(4, 3)).points
    weights = torch.ones(2, points.shape[0]).to(points.device)
    return torch.matmul(weights, points).numpy()


def joints_of(pose, body):
    points = body(pose).points
    weights = torch.ones(2, points.shape[0]).to(points.device)
    return torch.matmul(weights, points).numpy()  # expect: TDL107
