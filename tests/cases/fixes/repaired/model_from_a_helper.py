# gpus: 1
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def build():
    net = nn.Linear(3, 2)
    return net.eval()


model = build()
print(model(torch.ones(2, 3, device=device)).shape)
