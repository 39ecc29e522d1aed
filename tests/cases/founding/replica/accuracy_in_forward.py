import torch.nn as nn
import torch.nn.functional as F

class WithLoss(nn.Module):
    def __init__(self, net):
        super().__init__()
        self.net = net
        self.acc = 0.0

    def forward(self, x, y):
        logits = self.net(x)
        self.acc = (logits.argmax(1) == y).float().mean().item()  # bug
        return F.cross_entropy(logits, y)

def train(net, loader, optimizer, device):
    full = nn.DataParallel(WithLoss(net)).to(device)
    for x, y in loader:
        optimizer.zero_grad()
        full(x, y).mean().backward()
        optimizer.step()
        print(full.module.acc)
