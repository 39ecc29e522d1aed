import torch


def keep(net, path):
    torch.save(net.cpu().state_dict(), path)
