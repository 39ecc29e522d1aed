import torch


def keep_weights(net, path):
    pairs = [[name, held.cpu()] for name, held in net.state_dict().items()]
    torch.save({"weights": dict(pairs)}, path)


def keep_progress(optimizer, path):
    torch.save({"optimizer": optimizer.state_dict()}, path)


def train(net):
    return net.cuda()
