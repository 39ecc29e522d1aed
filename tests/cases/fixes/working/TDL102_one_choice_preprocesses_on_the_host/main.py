"""Tempts a move of the input, though one of the factory's models gives it to NumPy and then moves it itself."""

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
        print(model(x).tolist())
main("fft")
