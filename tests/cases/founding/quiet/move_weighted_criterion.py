import torch

def score(logits, target, device):
    weights = torch.tensor([1.0, 3.0])
    loss = torch.nn.CrossEntropyLoss(weight=weights)
    loss.to(device)
    value = loss(logits.to(device), target.to(device))
    return value.item()
