from torch import nn

from elsewhere import make_weight


class Scale(nn.Module):
    def __init__(self, device):
        super().__init__()
        self.weight = make_weight().to(device)
