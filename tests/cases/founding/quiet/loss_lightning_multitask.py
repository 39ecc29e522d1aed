import lightning as L
import torch.nn.functional as F

class MultiTask(L.LightningModule):
    def __init__(self, heads):
        super().__init__()
        self.heads = heads

    def training_step(self, batch, batch_idx):
        losses = {}
        for task, (x, y) in batch.items():
            losses[task] = F.cross_entropy(self.heads[task](x), y)
        self.log_dict(losses)
        return sum(losses.values())
