"""Tempts a move of the input, though the factory's baseline has no weights and takes it on the CPU."""

# gpus: 0, 1, 2
import torch
from torch.utils.data import DataLoader, TensorDataset
from zoo import build

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
def main(name):
    model = build(name)
    model.to(device)
    for x, y in DataLoader(TensorDataset(torch.ones(4, 3), torch.ones(4, 3)), 2):
        out = model(x)
        print(torch.allclose(out, y))
main("last")
