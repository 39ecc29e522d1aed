import pytorch_lightning as pl
import torch
from torch import nn

class FineTuner(pl.LightningModule):
    def __init__(self, encoder, encoder_ckpt):
        super().__init__()
        self.encoder = encoder
        self.encoder.load_state_dict(torch.load(encoder_ckpt)["state_dict"], strict=False)  # bug
        self.head = nn.Linear(512, 2)

    def forward(self, x):
        return self.head(self.encoder(x))
