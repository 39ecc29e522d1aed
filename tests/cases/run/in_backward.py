import torch
from torch import nn

class Scale(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x * 2

    @staticmethod
    def backward(ctx, gradient):
        return gradient * torch.full((3,), 2.0)  # run: TDL103


Scale.apply(torch.ones(3, device="cuda", requires_grad=True)).sum().backward()
