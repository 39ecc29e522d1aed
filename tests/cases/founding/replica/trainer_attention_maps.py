from torch import nn

class Pooler(nn.Module):
    def __init__(self):
        super().__init__()
        self.query = nn.Linear(64, 1)

    def forward(self, h):
        weights = self.query(h).softmax(1)
        self.attn = weights.detach()  # bug
        return (weights * h).sum(1)

class Trainer:
    def __init__(self, device):
        self.model = nn.DataParallel(Pooler().to(device))

    def attention(self, batch):
        self.model(batch)
        return self.model.module.attn.cpu()
