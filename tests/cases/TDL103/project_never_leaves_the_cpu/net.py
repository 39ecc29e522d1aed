import torch


class Noisy(torch.nn.Module):
    def forward(self, x):
        return x + torch.randn(x.shape)
