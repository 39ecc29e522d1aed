import torch


def keep(net):
    torch.save(net.cuda().state_dict(), "best.pt")
