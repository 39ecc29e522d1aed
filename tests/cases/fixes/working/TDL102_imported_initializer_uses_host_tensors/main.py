"""Tempts a move where the model is built, before an imported initializer mixes its weights with CPU tensors."""

# gpus: 0, 1, 2
import torch
from torch import nn
from init import orthogonal

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
def train(model):
    print(model(torch.ones(2, 3).to(device)).tolist())
def main(dry):
    model = nn.Linear(3, 2)
    model.apply(orthogonal)
    if not dry:
        train(model)
main(True)
