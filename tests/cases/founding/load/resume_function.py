import os
import torch

def resume(path, model, optimizer):
    if not os.path.isfile(path):
        return 0
    checkpoint = torch.load(path)  # bug
    model.load_state_dict(checkpoint["model"])
    optimizer.load_state_dict(checkpoint["optimizer"])
    return checkpoint["epoch"] + 1
