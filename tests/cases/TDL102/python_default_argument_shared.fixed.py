import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def remember(batch, seen=[]):
    seen.append(batch)
    return seen


remember(torch.zeros(2, 4, device=device))
history = remember(torch.ones(2, 4, device=device))
print(torch.cat(history))  # expect: TDL102  # fails: device
