import torch
import torch.nn as nn

def build_criterion(counts, cfg):
    weights = 1.0 / torch.tensor(counts, dtype=torch.float)
    weights = weights / weights.sum()
    weights.to(cfg.device)  # bug
    return nn.CrossEntropyLoss(weight=weights)
