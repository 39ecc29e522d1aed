# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def pretrain():
    model = nn.Linear(2, 1)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1, momentum=0.9)
    model(torch.ones(1, 2)).sum().backward()
    optimizer.step()
    torch.save({"optimizer": optimizer.state_dict(), "epoch": 3}, "last.pt")


def resume(epochs):
    checkpoint = torch.load("last.pt", map_location="cpu")
    model = nn.Linear(2, 1)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1, momentum=0.9)
    optimizer.load_state_dict(checkpoint["optimizer"])
    model.to(device)
    for _ in range(checkpoint["epoch"], epochs):
        model(torch.ones(1, 2, device=device)).sum().backward()
        optimizer.step()
    torch.save(optimizer.state_dict(), "final.pt")


def inspect(path):
    print(torch.load(path)["state"][0]["momentum_buffer"].numpy())


pretrain()
resume(3)
inspect("final.pt")
