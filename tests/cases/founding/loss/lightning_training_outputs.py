import pytorch_lightning as pl
import torch

class Classifier(pl.LightningModule):
    def __init__(self):
        super().__init__()
        self.layer = torch.nn.Linear(784, 10)
        self.step_losses = []

    def training_step(self, batch, batch_idx):
        x, y = batch
        loss = torch.nn.functional.cross_entropy(self.layer(x), y)
        self.step_losses.append(loss)  # bug
        return loss

    def on_train_epoch_end(self):
        self.log("train_loss", torch.stack(self.step_losses).mean())
        self.step_losses.clear()
