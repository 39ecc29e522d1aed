# first run: save_checkpoint.py
import torch
from torch import nn
from torch import optim as optimizers


class Trainer:
    def __init__(self, device):
        self.model = nn.Linear(4, 2)
        self.model.to(device)  # expect: TDL202
        self.optimizer = optimizers.Adam(self.model.parameters())
        self.resume()

    def resume(self):
        self.optimizer.load_state_dict(torch.load("optimizer.pt", map_location="cpu"))

    def step(self, batch):
        self.model(batch).sum().backward()
        self.optimizer.step()  # fails: device


Trainer("cuda").step(torch.ones(8, 4, device="cuda"))
