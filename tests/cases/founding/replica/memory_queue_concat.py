import torch as th
import torch.nn as nn

class Contrast(nn.Module):
    def __init__(self, encoder):
        super().__init__()
        self.encoder = encoder
        self.register_buffer("queue", th.randn(4096, 128))

    def forward(self, x):
        q = self.encoder(x)
        logits = q @ self.queue.t()
        self.queue = th.cat([q.detach(), self.queue])[:4096]  # bug
        return logits

def wrap(encoder, device):
    model = Contrast(encoder).to(device)
    return nn.parallel.DataParallel(model)
