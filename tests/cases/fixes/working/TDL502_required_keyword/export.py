import torch


def to_list(batch):
    batch = batch.cuda()
    host = batch.to("cpu", non_blocking=True)
    return host.tolist()
