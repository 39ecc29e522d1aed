import torch.nn as nn

class Observed(nn.Module):
    def __init__(self, backbone):
        super().__init__()
        self.backbone = backbone
        self.peak = 0.0

    def forward(self, x):
        y = self.backbone(x)
        self.peak = max(self.peak, y.abs().max().item())  # bug
        return y

def calibrate(backbone, loader, device):
    observed = Observed(backbone).to(device)
    parallel = nn.DataParallel(observed)
    for x, _ in loader:
        parallel(x)
    return observed.peak
