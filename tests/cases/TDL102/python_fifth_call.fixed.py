import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def distance(first, second):
    return (first - second).abs().mean().item()  # fails: device


anchor = torch.zeros(4, device=device)
print(distance(anchor, torch.ones(4, device=device)))
print(distance(anchor, torch.rand(2, 4).to(device)))
print(distance(torch.ones(4), torch.rand(4)))
print(distance(anchor, torch.tensor(0.5)))
print(distance(anchor, torch.randn(4, device=device)))  # expect: TDL102
