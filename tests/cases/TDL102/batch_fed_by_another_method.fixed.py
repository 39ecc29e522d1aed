import torch
from torch import nn


class Restorer:
    def __init__(self):
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.net = nn.Linear(3, 3).to(self.device)

    def feed(self, batch):
        self.noisy = batch["noisy"]
        self.clean = batch["clean"].to(self.device)

    def learn(self):
        nn.functional.l1_loss(self.net(self.noisy.to(self.device)), self.clean).backward()  # expect: TDL102 (warning)


class LateMover(Restorer):
    def feed(self, batch):
        self.noisy = batch["noisy"]
        self.clean = batch["clean"].to(self.device)

    def place(self):
        self.noisy = self.noisy.to(self.device)

    def learn(self):
        nn.functional.l1_loss(self.net(self.noisy), self.clean).backward()
