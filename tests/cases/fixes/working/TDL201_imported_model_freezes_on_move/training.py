import torch


def prepare(model, device):
    optimizer = torch.optim.SGD([p for p in model.parameters() if p.requires_grad], lr=0.1)
    model.to(device)
    return optimizer
