# not run: needs lightning
import lightning
import torch
from torch import nn


class Model(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        self.head = nn.Linear(4, 2)
        self.register_buffer("weights", torch.ones(2, device=self.device), persistent=False)

    def training_step(self, batch, index):
        return (self.head(batch) * self.weights).sum()  # expect: TDL104
