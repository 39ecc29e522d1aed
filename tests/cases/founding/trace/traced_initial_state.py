import torch
import torch.nn as nn

class RNN(nn.Module):
    def __init__(self):
        super().__init__()
        self.gru = nn.GRU(8, 16, batch_first=True)

    def forward(self, x):
        h0 = torch.zeros(1, x.size(0), 16).cuda()  # bug
        return self.gru(x, h0)[0]

def export(example, path):
    model = RNN().to(example.device).eval()
    torch.jit.trace(model, example).save(path)
