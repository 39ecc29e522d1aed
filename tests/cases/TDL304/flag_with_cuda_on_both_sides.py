import torch


def total(rows, spare_gpu):
    rows = rows.to("cpu" if spare_gpu else "cuda")
    first = rows[0]
    if spare_gpu:
        first = first.cuda()
    return first.sum()


def start():
    return torch.zeros(()).cuda()


print(start() + total(torch.ones(2, 4), True) + total(torch.ones(2, 4), False))
