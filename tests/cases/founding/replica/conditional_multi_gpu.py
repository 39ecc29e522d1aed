import torch
import torch.nn as nn

class Observer(nn.Module):
    def __init__(self):
        super().__init__()
        self.peak = 0.0

    def forward(self, x):
        self.peak = max(self.peak, x.abs().max().item())  # bug
        return x / self.peak

device = torch.device("cuda:0" if torch.cuda.is_available() else "cpu")
model = Observer()
if torch.cuda.device_count() > 1:
    model = nn.DataParallel(model)
model.to(device)
model(torch.randn(16, 3, device=device))
