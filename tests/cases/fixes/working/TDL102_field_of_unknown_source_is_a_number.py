"""Tempts a move of a field of a sample that no loader has collated."""
# gpus: 0, 1, 2

import torch
import torch.nn as nn
import torch.nn.functional as F
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
from torch.utils.data import Dataset
class Scenes(Dataset):
    def __len__(self):
        return 2
    def __getitem__(self, i):
        if i >= 2:
            raise IndexError
        return {"x": torch.ones(1, 3), "focal": 1.5}
def get_loader(split):
    return {"train": lambda: torch.utils.data.DataLoader(Scenes()), "test": Scenes}[split]()
model = nn.Linear(3, 1).to(device)
def test(loader):
    for batch in loader:
        out = model(batch["x"].to(device))
        print((out * batch["focal"]).mean().item())
test(get_loader("test"))
