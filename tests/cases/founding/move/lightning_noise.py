import lightning as L
import torch

class Sampler(L.LightningModule):
    def __init__(self):
        super().__init__()
        self.generator = torch.nn.Linear(100, 784)

    def training_step(self, batch, batch_idx):
        z = torch.randn(batch.size(0), 100)
        z.to(self.device)  # bug
        return (self.generator(z) - batch).square().mean()
