import torch.nn as nn
import torch.nn.functional as F

class Head(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(512, 10)
        self.stats = {}

    def forward(self, x, y):
        logits = self.fc(x)
        self.stats = {"acc": (logits.argmax(1) == y).float().mean().item()}  # bug
        return F.cross_entropy(logits, y, reduction="none")

def report(loader):
    head = Head().cuda()
    dp = nn.DataParallel(head)
    for x, y in loader:
        print(dp(x, y).mean().item(), head.stats["acc"])
