import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Guided(nn.Module):
    def __init__(self, model):
        super().__init__()
        self.model = model

    def forward(self, x):
        return self.model(x) * 2


guided = Guided(nn.Linear(4, 2).to(device))
print(guided(torch.ones(2, 4, device=next(guided.parameters()).device)))
