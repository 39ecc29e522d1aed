import torch
from torch import nn


class Keep(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x.clone()

    @staticmethod
    def backward(ctx, gradient):
        return gradient


slope, states = nn.Linear(2, 2).cuda(), [torch.ones(2).cuda()]
for _ in range(6):
    states.append(Keep.apply(slope(states[-1])))
states[-1].sum().backward()
