"""Tempts a move of the input, though one of the two modules has no weights and takes it on the CPU."""

# gpus: 0, 1, 2
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset
from stats import spread

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Normalize(nn.Module):
    def forward(self, x):
        return (x - x.mean()) / 2
def main(learned):
    front = nn.Linear(3, 3) if learned else Normalize()
    front.to(device)
    for x, y in DataLoader(TensorDataset(torch.ones(4, 3), torch.ones(4, 3)), 2):
        print(spread(front(x), y))
main(False)
