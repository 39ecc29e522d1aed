import os
import torch

def load_checkpoint(model, optimizer, args):
    if not os.path.isfile(args.resume):
        return 0
    checkpoint = torch.load(args.resume)  # bug
    model.load_state_dict(checkpoint["state_dict"])
    optimizer.load_state_dict(checkpoint["optimizer"])
    return checkpoint["epoch"]
