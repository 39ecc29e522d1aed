import torch
from torch import nn

from elsewhere import make_noise, place


class Noisy(nn.Module):
    def forward(self, x, **options):
        place(torch.ones(4)).data  # reveal: unknown: an unknown call gave it, `place(torch.ones(4))`
        return x + make_noise(x.shape) + place(torch.ones(4)) + torch.ones(4, **options)
