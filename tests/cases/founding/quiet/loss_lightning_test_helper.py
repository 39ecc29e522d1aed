import torch.nn.functional as F
from pytorch_lightning import LightningModule

class Regressor(LightningModule):
    def __init__(self, net):
        super().__init__()
        self.net = net
        self.error_sum = 0

    def _record(self, batch):
        self.error_sum += F.mse_loss(self.net(batch[0]), batch[1])

    def test_step(self, batch, batch_idx):
        self._record(batch)
