"""Tempts a move to "cuda" where the model is built, though the mode that only counts parameters needs no GPU."""

# gpus: 0, 1, 2
import torch
from torch import nn

torch.manual_seed(0)
def train(model, device):
    print(model(torch.ones(2, 3).to(device)).tolist())
def main(mode):
    device = torch.device("cuda")
    model = nn.Linear(3, 2)
    print(sum(p.numel() for p in model.parameters()))
    if mode == "train":
        train(model, device)
main("count")
