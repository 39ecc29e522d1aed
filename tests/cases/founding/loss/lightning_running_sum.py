from pytorch_lightning import LightningModule

class AutoEncoder(LightningModule):
    def __init__(self, net, criterion):
        super().__init__()
        self.net, self.criterion = net, criterion
        self.epoch_loss = 0.0

    def training_step(self, batch, batch_idx):
        loss = self.criterion(self.net(batch), batch)
        self.epoch_loss += loss  # bug
        return {"loss": loss}

    def on_train_epoch_end(self):
        print(self.epoch_loss)
        self.epoch_loss = 0.0
