import torch
from prepare import prepare

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def read(folder):
    return torch.load(f"{folder}/train_split.pt")


prepare(".")
print(read(".")["rows"].to(device).sum())
