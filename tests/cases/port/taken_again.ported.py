import torch
from torch import nn
from device_choice import best_device, unshared

torch.save({"scale": torch.ones(2), "shift": torch.ones(2)}, "start.pt")
first = torch.load("start.pt", map_location="cpu")
for _ in range(2):
    scale = nn.Parameter(unshared(first["scale"].to(best_device())))
    optimizer = torch.optim.SGD([scale], lr=1)
    scale.sum().backward()
    optimizer.step()
    assert scale.tolist() == [0, 0]

second = torch.load("start.pt", map_location="cpu")


def trial():
    shift = unshared(second["shift"].to(best_device()))
    shift += 1
    return shift.tolist()


assert trial() == trial()

for _ in range(2):
    anew = torch.load("start.pt", map_location="cpu")
    doubled = unshared(anew["scale"].to(best_device()))
    doubled *= 2
print(doubled.tolist())
