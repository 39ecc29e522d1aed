import pytorch_lightning as pl
import torch

class LitNet(pl.LightningModule):
    def forward(self, x):
        bias = torch.ones(x.size(0), 1).cuda()  # bug
        return torch.cat([x, bias], 1)

def release(path):
    module = LitNet()
    torch.jit.script(module).save(path)
