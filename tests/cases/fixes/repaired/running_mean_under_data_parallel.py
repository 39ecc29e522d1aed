# gpus: 2
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Centre(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("mean", torch.zeros(3))

    def forward(self, rows):
        self.mean = 0.5 * self.mean + 0.5 * rows.detach().mean(0)
        return rows - self.mean


centre = Centre().to(device)
nn.DataParallel(centre)(torch.ones(4, 3))
assert centre.mean.tolist() == [0.5] * 3
