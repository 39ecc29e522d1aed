import torch

position = torch.zeros(1, device="cuda")
clock = torch.zeros(1, device="cuda")


def walk():
    for _ in range(3):
        position.add_(1)
        yield position.cpu()


def tick():
    clock.add_(1)
    return clock


assert torch.cat(list(walk())).tolist() == [1, 2, 3]
assert torch.cat([tick().cpu() for _ in range(3)]).tolist() == [1, 2, 3]
print(torch.cat([each.cpu() for each in (position, clock)]).tolist())
