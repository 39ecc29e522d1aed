import torch


def fetched(x):
    return x.cpu().sum() if x.is_cuda else x.sum()


print(fetched(torch.ones(1, device="meta")), fetched(torch.ones(1).cuda()))
