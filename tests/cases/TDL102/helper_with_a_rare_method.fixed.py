import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def windows(x):
    return x.unfold(0, 2, 1).relu()


def ordered(x):
    return x.sort(0)[0]


rows = torch.ones(4, device=device)
print(ordered(windows(rows)) + torch.ones(2, device=device))  # expect: TDL102  # fails: device
