import torch


def attach(holder, path):
    holder.state = torch.load(path)
