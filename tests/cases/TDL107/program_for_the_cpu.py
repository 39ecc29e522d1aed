import torch
from torch import nn


class Policy(nn.Module):
    def __init__(self):
        super().__init__()
        self.head = nn.Linear(4, 2)

    def choose(self, view):
        return self.head(view).detach().numpy()


if __name__ == "__main__":
    print(Policy().choose(torch.ones(1, 4)))
