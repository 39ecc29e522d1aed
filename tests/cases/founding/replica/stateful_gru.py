import torch
import torch.nn as nn

class StreamGRU(nn.Module):
    def __init__(self):
        super().__init__()
        self.gru = nn.GRU(10, 20, batch_first=True)
        self.hidden = None

    def forward(self, x):
        out, h = self.gru(x, self.hidden)
        self.hidden = h.detach()  # bug
        return out

def make_model(device):
    model = StreamGRU()
    if torch.cuda.device_count() > 1:
        model = nn.DataParallel(model)
    return model.to(device)
