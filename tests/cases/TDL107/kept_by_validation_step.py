# not run: needs lightning
import lightning
import torch


class Model(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        self.targets = []

    def validation_step(self, batch, index):
        _, targets = batch
        self.targets.append(targets)

    def on_validation_epoch_end(self):
        print(torch.cat(self.targets).numpy())  # expect: TDL107
