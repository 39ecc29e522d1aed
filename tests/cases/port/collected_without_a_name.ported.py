import torch
from device_choice import best_device, unshared

position = torch.zeros(1, device=best_device())
clock = torch.zeros(1, device=best_device())


def walk():
    for _ in range(3):
        position.add_(1)
        yield unshared(position.cpu())


def tick():
    clock.add_(1)
    return clock


assert torch.cat(list(walk())).tolist() == [1, 2, 3]
assert torch.cat([unshared(tick().cpu()) for _ in range(3)]).tolist() == [1, 2, 3]
print(torch.cat([unshared(each.cpu()) for each in (position, clock)]).tolist())
