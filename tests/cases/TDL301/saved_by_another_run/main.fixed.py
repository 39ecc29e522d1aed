import os
import sys

import torch
from stopping import KeepBest

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def train(model):
    keep = KeepBest(".")
    try:
        for epoch in range(3):
            keep(1 / (epoch + 1), model)
    except KeyboardInterrupt:
        pass


def evaluate(model):
    model.load_state_dict(torch.load(os.path.join(".", "best.pth"), map_location="cpu"))  # expect: TDL301


model = torch.nn.Linear(2, 2).to(device)
if "--evaluate" not in sys.argv:
    train(model)
evaluate(model)
