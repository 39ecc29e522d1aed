import torch


class Grid(torch.nn.Module):
    def forward(self, x):
        return x + torch.arange(x.shape[0]).cuda()
