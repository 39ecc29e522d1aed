import torch


def prepare(model, device, path):
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    checkpoint = torch.load(path, map_location="cpu")
    model.to(device)
    return optimizer, checkpoint["epoch"]
