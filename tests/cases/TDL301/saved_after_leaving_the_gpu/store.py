import torch


def keep(net):
    net.cpu()
    torch.save({"weights": net.state_dict()}, "settled.pt")
