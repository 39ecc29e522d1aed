import pytorch_lightning as pl
import torch

class LitModel(pl.LightningModule):
    def __init__(self):
        super().__init__()
        self.proj = torch.nn.Linear(17, 4)

    def forward(self, x):
        ones = torch.ones(x.size(0), 1, device="cuda")  # bug
        return self.proj(torch.cat([x, ones], 1))

lit = LitModel().cuda()
torch.jit.save(torch.jit.trace(lit, torch.rand(2, 16).cuda()), "lit.pt")
