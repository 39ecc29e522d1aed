import torch
from torch import nn

class TrackedLoss(nn.Module):
    def forward(self, out):
        loss = out.square().mean()
        self.last = loss.item()
        return loss

model = nn.DataParallel(nn.Linear(8, 2).cuda())
criterion = TrackedLoss()
criterion(model(torch.randn(4, 8))).backward()
print(criterion.last)
