import pytorch_lightning as pl
import torch.nn.functional as F

class Lit(pl.LightningModule):
    def __init__(self, net):
        super().__init__()
        self.net = net
        self.val_losses = []

    def validation_step(self, batch, batch_idx):
        x, y = batch
        loss = F.cross_entropy(self.net(x), y)
        self.val_losses.append(loss)

    def on_validation_epoch_end(self):
        self.log("val_loss", sum(self.val_losses) / len(self.val_losses))
        self.val_losses.clear()
