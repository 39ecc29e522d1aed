import os

import torch


def build():
    model = torch.nn.Linear(4, 2)
    model.load_state_dict(torch.load(os.path.join(os.path.dirname(__file__), "detector.pt")))
    return model
