import torch


def gather(rows):
    if not rows.is_cuda:
        rows = rows.cuda()
    return rows.sum(0)


def padding(width):
    return torch.zeros(width).cuda()


print(gather(torch.ones(2, 4)), padding(4))
