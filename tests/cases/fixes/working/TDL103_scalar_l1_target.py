# gpus: 0, 1
import torch
import torch.nn.functional as F
from torch import nn

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


class Budget(nn.Module):
    def forward(self, x):
        used = torch.mean(x)
        target = torch.tensor(0.5)
        loss = F.l1_loss(used, target)
        loss = loss + (x * torch.arange(x.size(0))).sum() if self.training else loss
        return {"loss": loss, "target": target}


out = Budget().eval()(torch.ones(3, device=DEVICE))
print(out["loss"].item(), out["target"])
