import torch
from torch import nn


class Trainer:
    def __init__(self, model, loaders, device):
        self.model, self.loaders, self.device = model, loaders, device

    def run_epoch(self):
        for clips in self.loaders["train"]:
            clips = clips.to(self.device)  # expect: TDL101 (warning)
            print(self.model(clips[:, 0]))  # fails: device


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
globals()["Trainer"](nn.Linear(4, 1).to(device), {"train": [torch.randn(2, 3, 4)]}, device).run_epoch()
