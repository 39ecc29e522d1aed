import torch
from torch import nn


class Classifier(nn.Module):
    def __init__(self):
        super().__init__()
        self.hidden = nn.Linear(4, 8)
        self.head = nn.Linear(8, 2)

    def forward(self, x):
        return self.head(self.hidden(x).relu())


def build_model():
    model = Classifier()
    if torch.cuda.is_available():
        model.cuda()
    return model
