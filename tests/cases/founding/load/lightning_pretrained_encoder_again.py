import lightning.pytorch as pl
import torch

class FineTuner(pl.LightningModule):
    def __init__(self, encoder, ckpt_path):
        super().__init__()
        self.encoder = encoder
        self.encoder.load_state_dict(torch.load(ckpt_path)["state_dict"], strict=False)  # bug
