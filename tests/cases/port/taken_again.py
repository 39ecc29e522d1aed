import torch
from torch import nn

torch.save({"scale": torch.ones(2), "shift": torch.ones(2)}, "start.pt")
first = torch.load("start.pt", map_location="cpu")
for _ in range(2):
    scale = nn.Parameter(first["scale"].cuda())
    optimizer = torch.optim.SGD([scale], lr=1)
    scale.sum().backward()
    optimizer.step()
    assert scale.tolist() == [0, 0]

second = torch.load("start.pt", map_location="cpu")


def trial():
    shift = second["shift"].cuda()
    shift += 1
    return shift.tolist()


assert trial() == trial()

for _ in range(2):
    anew = torch.load("start.pt", map_location="cpu")
    doubled = anew["scale"].cuda()
    doubled *= 2
print(doubled.tolist())
