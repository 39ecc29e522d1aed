"""Tempts a move of the model, though the export mode runs it on the host in another file."""

# gpus: 0, 1, 2
import torch
from torch import nn
from export import export

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
def train(model):
    print(model(torch.ones(2, 3).to(device)).tolist())
def main(mode):
    model = nn.Linear(3, 2)
    if mode == "train":
        train(model)
    else:
        export(model)
main("export")
