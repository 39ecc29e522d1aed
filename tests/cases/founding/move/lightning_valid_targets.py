import pytorch_lightning as pl
import torch
import torch.nn.functional as F

class Critic(pl.LightningModule):
    def __init__(self, net):
        super().__init__()
        self.net = net

    def training_step(self, batch, batch_idx):
        imgs, _ = batch
        valid = torch.ones(imgs.size(0), 1)
        valid.to(self.device)  # bug
        return F.binary_cross_entropy_with_logits(self.net(imgs), valid)
