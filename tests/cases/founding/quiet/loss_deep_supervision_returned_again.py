import torch.nn.functional as F

def deep_supervision(outputs, target, weights):
    total = 0
    for out, w in zip(outputs, weights):
        loss = F.cross_entropy(out, target)
        total += w * loss
    return total
