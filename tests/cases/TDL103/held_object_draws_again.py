"""A held object's tensor starts on the CPU, and its own method replaces it after the move."""

import torch
from torch import nn


class Noise:
    def start(self, width):
        scale = nn.Parameter(torch.ones(width, width))
        self.draw(scale)
        return scale

    def draw(self, scale):
        self.matrix = torch.distributions.Normal(torch.zeros_like(scale), scale).rsample()

    def apply(self, features):
        return torch.mm(features, self.matrix)


class Actor(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = nn.Linear(4, 4)
        self.noise = Noise()
        self.scale = self.noise.start(4)

    def reset_noise(self):
        self.noise.draw(self.scale)

    def forward(self, x):
        return self.noise.apply(self.body(x))


if __name__ == "__main__":
    actor = Actor().to("cuda" if torch.cuda.is_available() else "cpu")
    actor.reset_noise()
    actor(torch.rand(2, 4, device=actor.scale.device))
