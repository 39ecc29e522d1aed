import torch


def batches_in(paths):
    train_loader, test_loader = torch.load(paths[0]), torch.load(paths[1])
    return train_loader, test_loader
