import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def evaluate(config):
    model = nn.Linear(4, 2)
    if config.multi_gpu:
        model = model.to(device)
    return model(torch.randn(1, 4).to(device))  # expect: TDL102
