import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Learner(nn.Module):
    def __init__(self, backbone):
        super().__init__()
        self.backbone = backbone
        self.backbone.head = nn.Linear(4, 2)

    def forward(self, x):
        return self.backbone.head(x)


print(Learner(nn.Identity()).to(device)(torch.ones(2, 4, device=device)))
